import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import * as z from "zod";
import { createWatch } from "./watch.js";

const logLineSchema = z.looseObject({
  level: z.string(),
  event: z.string(),
  msg: z.string(),
  conversation: z.string().optional(),
});
export type LogLine = z.infer<typeof logLineSchema>;

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A process of the built `turnkeeper` command. */
export interface RunningCommand {
  readonly pid: number;
  /** The command's structured log so far. */
  readonly log: readonly LogLine[];
  readonly exited: Promise<Exit>;
  /** Resolves to the first truthy result of `check`, and rejects if the process ends first. */
  until<T>(check: () => T | undefined | false): Promise<T>;
  /** Resolves once `run` has its channels attached. */
  started(): Promise<LogLine>;
  signal(name: NodeJS.Signals): void;
  /** Sends the signal, SIGTERM by default, and waits for the exit. */
  end(name?: NodeJS.Signals): Promise<Exit>;
}

export interface CommandOptions {
  cwd: string;
  /**
   * These variables are added to a bare environment, which has none of the caller's credentials.
   */
  env?: Record<string, string> | undefined;
  input?: string | undefined;
  onLog?: ((line: LogLine) => void) | undefined;
}

function parseLogLine(line: string): LogLine | undefined {
  try {
    return logLineSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** Runs the script `main`, such as `apps/cli/dist/main.js`, with this Node. */
export function startCommand(
  main: string,
  args: readonly string[],
  options: CommandOptions,
): RunningCommand {
  const { cwd, env, input = "", onLog } = options;
  const child = spawn(process.execPath, [main, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
  });
  const watch = createWatch();
  const log: LogLine[] = [];
  const exit: Exit = { code: null, stdout: "", stderr: "" };
  let hasExited = false;

  child.stdin.on("error", () => {}).end(input);
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    exit.stderr += text;
  });
  createInterface({ input: child.stdout }).on("line", (text) => {
    exit.stdout += `${text}\n`;
    const line = parseLogLine(text);
    if (!line) return;
    log.push(line);
    onLog?.(line);
    watch.changed();
  });
  const exited = once(child, "close").then((): Exit => {
    hasExited = true;
    watch.changed();
    return { ...exit, code: child.exitCode };
  });

  const until = <T>(check: () => T | undefined | false): Promise<T> =>
    watch.until(() => {
      const result = check();
      if (!result && hasExited)
        throw new Error(
          `turnkeeper ended with ${child.exitCode ?? child.signalCode}: ${exit.stderr}`,
        );
      return result;
    });

  return {
    pid: child.pid ?? 0,
    log,
    exited,
    until,
    started: () => until(() => log.find(({ event }) => event === "started")),
    signal: (name) => void child.kill(name),
    end(name: NodeJS.Signals = "SIGTERM"): Promise<Exit> {
      child.kill(name);
      return exited;
    },
  };
}
