import { spawn } from "node:child_process";
import { once } from "node:events";
import { access, constants, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import type { Transcribe } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import { pathFrom } from "../config/paths.js";
import { audioFileName } from "./file-name.js";

const REMEDY = "Try transcribe.command by hand, on an Ogg Opus file.";

const programPath = (cwd: string, configured: string): string =>
  configured.includes("/") ? pathFrom(cwd, configured) : configured;

/** Gives the program's path, or rejects with the remedy. The program is not run. */
export async function findProgram(
  [configured = ""]: readonly string[],
  cwd: string,
): Promise<string> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.map((folder) => resolve(cwd, folder, programPath(cwd, configured)));
  return Promise.any(paths.map((path) => access(path, constants.X_OK).then(() => path))).catch(
    () => {
      throw new Error(
        `${configured} is missing, or is not executable. Install it, run chmod +x on it, or correct transcribe.command.`,
      );
    },
  );
}

/** Runs a program, with no shell, in `cwd`. What it prints is the transcript. */
export function programTranscriber(
  [configured = "", ...args]: readonly string[],
  { cwd, secrets }: { cwd: string; secrets: readonly string[] },
): Transcribe {
  const program = programPath(cwd, configured);
  // The program decodes what strangers send, so it gets none of the bot's keys.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([, value = ""]) => !secrets.includes(value)),
  );

  async function run(file: string, signal: AbortSignal): Promise<string> {
    const filled = args.map((arg) => arg.split("{file}").join(file));
    // The program's stderr may repeat the speech, which must not reach the log.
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
