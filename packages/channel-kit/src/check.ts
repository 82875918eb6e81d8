/** One line of `turnkeeper doctor`. */
export interface Check {
  ok: boolean;
  /** What was checked, such as "Telegram token". */
  check: string;
  /** What was found. A failure comes with its remedy. */
  detail: string;
}

/** Makes a line from what `finding` resolves to, or a failed line from what it rejects with. */
export async function runCheck(
  check: string,
  finding: Promise<string>,
  describe: (error: unknown) => string,
): Promise<Check> {
  try {
    return { ok: true, check, detail: await finding };
  } catch (error) {
    return { ok: false, check, detail: describe(error) };
  }
}
