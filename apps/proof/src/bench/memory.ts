import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { MB } from "./section.js";

interface Process {
  pid: number;
  parent: number;
  rss: number;
}

export interface TreeMemory {
  processes: number;
  /** In MB. It counts the pages that processes share once for each of them. */
  rss: number;
  /** In MB, with shared pages counted once. Only Linux tells it. */
  pss: number | undefined;
}

const IS_LINUX = process.platform === "linux";
const KIB = 1024;

const readProc = (path: string): Promise<string> =>
  readFile(`/proc/${path}`, "utf8").catch(() => "");

const field = (text: string, name: string): number =>
  Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(text)?.[1] ?? 0);

async function listProcesses(): Promise<Process[]> {
  if (IS_LINUX) {
    const pids = (await readdir("/proc")).map(Number).filter(Number.isInteger);
    return Promise.all(
      pids.map(async (pid) => {
        const status = await readProc(`${pid}/status`);
        return { pid, parent: field(status, "PPid"), rss: field(status, "VmRSS") };
      }),
    );
  }
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  return stdout.split("\n").map((line) => {
    const [pid = 0, parent = 0, rss = 0] = line.trim().split(/\s+/).map(Number);
    return { pid, parent, rss };
  });
}

const megabytes = (sizes: number[]): number => (sizes.reduce((a, b) => a + b, 0) * KIB) / MB;

/** The resident memory of one process, in MB. */
export async function rssOf(pid: number): Promise<number> {
  const found = (await listProcesses()).find((each) => each.pid === pid);
  if (!found?.rss) throw new Error(`Process ${pid} has ended, so its memory cannot be read.`);
  return megabytes([found.rss]);
}

export async function treeMemory(root: number): Promise<TreeMemory> {
  const all = await listProcesses();
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  const pss = async ({ pid }: Process): Promise<number> =>
    field(await readProc(`${pid}/smaps_rollup`), "Pss");
  return {
    processes: tree.length,
    rss: megabytes(tree.map(({ rss }) => rss)),
    pss: IS_LINUX ? megabytes(await Promise.all(tree.map(pss))) : undefined,
  };
}
