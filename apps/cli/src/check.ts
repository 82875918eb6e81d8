import { describeError } from "@turnkeeper/core/internal";

/** One line of what `doctor` prints. */
export interface Check {
  ok: boolean;
  check: string;
  detail: string;
}

/** Runs `probe`, which describes what it found, or throws with the remedy. */
export async function runCheck(check: string, probe: () => Promise<string>): Promise<Check> {
  try {
    return { ok: true, check, detail: await probe() };
  } catch (error) {
    return { ok: false, check, detail: describeError(error) };
  }
}
