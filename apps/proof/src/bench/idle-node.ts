import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { rssOf } from "./memory.js";
import { timed } from "./sampling.js";
import type { Bench } from "./section.js";

/** The bot runs with this environment too. A variable such as `NODE_EXTRA_CA_CERTS` slows Node's start. */
export const BARE_ENV = { PATH: process.env.PATH };

export const nodeStart = (node: string = process.execPath): Promise<number> =>
  timed(() => promisify(execFile)(node, ["-e", "0"], { env: BARE_ENV }));

export async function nodeMemory(
  { scope }: Bench,
  node: string = process.execPath,
): Promise<number> {
  const child = await scope.own(
    () => spawn(node, ["-e", "process.stdin.resume(); console.log()"], { env: BARE_ENV }),
    (idle) => idle.kill(),
  );
  await once(child.stdout, "data");
  return rssOf(child.pid ?? 0);
}
