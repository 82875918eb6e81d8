import { execFile } from "node:child_process";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { arch, availableParallelism, cpus, loadavg, release, totalmem, type } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { pinnedClaude } from "@turnkeeper/testkit";
import { BARE_ENV } from "./idle-node.js";
import { median, times } from "./sampling.js";
import type { Bench } from "./section.js";
import { instantModel } from "./stand-ins.js";

export interface Machine {
  cpu: string;
  cores: number;
  memoryGb: number;
  system: string;
  /** Measured in the scratch folder. A value near zero means that the folder is in memory. */
  fsyncMs: number;
  load: number;
  versions: Record<string, string>;
}

export async function versionOf(
  command: string[],
  env: NodeJS.ProcessEnv = BARE_ENV,
): Promise<string> {
  const [file = "", ...args] = command;
  const { stdout } = await promisify(execFile)(file, [...args, "--version"], { env });
  return /\d+(\.\d+)+/.exec(stdout)?.[0] ?? stdout.trim();
}

function fsyncTime(dir: string): number {
  const file = openSync(join(dir, "fsync"), "w");
  const samples = times(50, () => {
    const start = performance.now();
    writeSync(file, Buffer.alloc(4096));
    fsyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(samples);
}

export async function describeMachine(bench: Bench): Promise<Machine> {
  const [load = 0] = loadavg();
  const dir = await bench.scope.folder();
  const { command, env } = pinnedClaude(await instantModel(bench), dir);
  return {
    cpu: cpus()[0]?.model.trim() ?? "an unknown CPU",
    cores: availableParallelism(),
    memoryGb: totalmem() / 1e9,
    system: `${type()} ${release()} ${arch()}`,
    fsyncMs: fsyncTime(dir),
    load,
    versions: {
      Turnkeeper: await versionOf([process.execPath, bench.main]),
      Node: process.versions.node,
      claude: await versionOf([command], { ...env, CLAUDE_CONFIG_DIR: dir }),
    },
  };
}
