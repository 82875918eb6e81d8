import { readFileSync } from "node:fs";
import { freemem, totalmem } from "node:os";

const MB = 1024 * 1024;
/** A waiting process has about 28 MB of its own, and a busy one has more. The rest of its memory is shared. */
const PER_PROCESS = 40 * MB;
/** The memory of this program, and of the one copy of the CLI's code that all processes share. */
const OVERHEAD = 200 * MB;
const SHARE_OF_MEMORY = 0.75;
/** With less free memory than this, idle processes are ended. */
const RESERVE = 128 * MB;
/** Each process also takes a dozen threads and three pipes. */
const MOST_PROCESSES = 256;
/** With fewer processes, one long run would hold up every other chat. */
export const LEAST_PROCESSES = 2;

/** The container's limit, or else the machine's memory. */
const memoryLimit = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

export function processesThatFit(bytes: number = memoryLimit()): number {
  const count = Math.floor((bytes * SHARE_OF_MEMORY - OVERHEAD) / PER_PROCESS);
  return Math.min(Math.max(count, LEAST_PROCESSES), MOST_PROCESSES);
}

/** How many more processes the free memory can take. A negative number says how many must end. */
export function roomInMemory(): number {
  // macOS counts its caches as used, so little is ever free there.
  if (process.platform !== "linux") return Infinity;
  const inContainer =
    memoryLimit() < totalmem() ? process.availableMemory() + containerCache() : Infinity;
  return Math.floor((Math.min(freemem(), inContainer) - RESERVE) / PER_PROCESS);
}

/** A control group's usage includes cached files, which the kernel drops when it needs the room. */
function containerCache(): number {
  const group = /^0::(.*)$/m.exec(read("/proc/self/cgroup"))?.[1] ?? "";
  const stat =
    read(`/sys/fs/cgroup${group}/memory.stat`) || read("/sys/fs/cgroup/memory/memory.stat");
  return cachedBytes(stat);
}

/** Infinite if `stat` does not say, so that no process is ended on a guess. */
export function cachedBytes(stat: string): number {
  const sizes = [...stat.matchAll(/^(?:in)?active_file (\d+)$/gm)];
  return sizes.length > 0 ? sizes.reduce((sum, [, size]) => sum + Number(size), 0) : Infinity;
}

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
