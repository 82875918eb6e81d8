import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Transcribe } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import { pathFrom } from "../config/paths.js";
import { audioFileName } from "./file-name.js";

const REMEDY = "Try transcribe.command by hand, on an Ogg Opus file.";

/** Runs a program, with no shell, in `cwd`. What it prints is the transcript. */
export function byProgram(
  [written = "", ...args]: readonly string[],
  { cwd, secrets }: { cwd: string; secrets: readonly string[] },
): Transcribe {
  const program = written.includes("/") ? pathFrom(cwd, written) : written;
  // It decodes what strangers send, so it gets none of the bot's keys.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([, value = ""]) => !secrets.includes(value)),
  );

  async function run(file: string, signal: AbortSignal): Promise<string> {
    const filled = args.map((arg) => arg.split("{file}").join(file));
    // Its stderr may repeat the speech, which must not reach the log.
    const child = spawn(program, filled, {
      cwd,
      env,
      signal,
      killSignal: "SIGKILL",
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [printed] = await Promise.all([text(child.stdout), once(child, "close")]).catch(
      (error: unknown) => {
        throw new Error(`${program} did not run: ${describeError(error)}. ${REMEDY}`);
      },
    );
    if (child.exitCode !== 0)
      throw new Error(`${program} ended with ${child.exitCode ?? child.signalCode}. ${REMEDY}`);
    if (printed.trim() === "") throw new Error(`${program} printed nothing. ${REMEDY}`);
    return printed.trim();
  }

  return async ({ data, mimeType, signal }) => {
    const folder = await mkdtemp(join(tmpdir(), "turnkeeper-voice-"));
    try {
      const file = join(folder, audioFileName(mimeType));
      await writeFile(file, data);
      return await run(file, signal);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
