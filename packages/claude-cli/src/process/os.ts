import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { getPriority, setPriority } from "node:os";

/** How long a process has to save its session and exit before it is killed. */
export const EXIT_GRACE_MS = 3000;
const NICER_BY = 10;

export interface ProcessInfo {
  parent: number;
  /** A process that has exited, and is not reaped yet, has lost its arguments. */
  commandLine: string;
}

/** Every child leads a group, so that wrappers and MCP servers end with it. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // The group has ended already.
  }
}

/**
 * Lowers the priority of a process and of all that it starts, so that a heavy command cannot starve
 * this program, whose one event loop serves every chat.
 */
export function lowerPriority(pid: number): void {
  try {
    const nice = Math.min(getPriority() + NICER_BY, 19);
    setPriority(pid, nice);
    // Outside a container or a service, Linux shares the CPU out by session, and each child has its own.
    writeFileSync(`/proc/${pid}/autogroup`, String(nice));
  } catch {
    // The process works at any priority.
  }
}

/** Undefined if there is no such process. */
export const inspectProcess: (pid: number) => Promise<ProcessInfo | undefined> =
  process.platform === "linux" ? inspectWithProc : inspectWithPs;

async function inspectWithProc(pid: number): Promise<ProcessInfo | undefined> {
  try {
    const status = await readFile(`/proc/${pid}/status`, "utf8");
    const commandLine = await readFile(`/proc/${pid}/cmdline`, "utf8");
    return { parent: Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]), commandLine };
  } catch {
    return undefined;
  }
}

export function inspectWithPs(pid: number): Promise<ProcessInfo | undefined> {
  return new Promise((resolve) => {
    execFile("ps", ["-ww", "-o", "ppid=", "-o", "command=", "-p", String(pid)], (_, output) => {
      const [, parent, commandLine = ""] = /^\s*(\d+)\s+(.*)/s.exec(output) ?? [];
      resolve(parent === undefined ? undefined : { parent: Number(parent), commandLine });
    });
  });
}
