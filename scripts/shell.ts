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
