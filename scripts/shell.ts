import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { ROOT } from "./workspace.js";

/** The caller's environment without the checkout, pnpm's settings for it, or any model credential. */
const ENVIRONMENT: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(ANTHROPIC|CLAUDE|NODE_PATH|NODE_ENV|p?npm_(?!config_registry))/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((dir) => !dir.startsWith(ROOT) && !dir.includes("node_modules"))
    .join(delimiter),
};

/** Runs a program as a user's shell would, and resolves to its output. A failure quotes the output. */
export function run(cwd: string, program: string, ...args: readonly string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: ENVIRONMENT, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** The program and arguments that start the pnpm under which the checks run. */
export function pnpmCommand(): [string, ...string[]] {
  const pnpm = process.env.npm_execpath;
  if (!pnpm?.includes("pnpm")) throw new Error("This check needs pnpm. Run `pnpm check`.");
  // pnpm is a script when it comes from npm, and else a program of its own.
  return /\.[cm]?js$/.test(pnpm) ? [process.execPath, pnpm] : [pnpm];
}
