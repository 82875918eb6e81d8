import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { getPriority, setPriority, uptime } from "node:os";
import { promisify } from "node:util";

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

export interface ListedProcess {
  pid: number;
  parent: number;
  group: number;
  /** By `performance.now()`. */
  startedAt: number;
  /** Holds each `NAME=value` that the process started with, if this user may see them. */
  environment: string;
}

/** Linux counts a process's start in hundredths of a second since boot. */
const MS_PER_TICK = 10;

/** Every running process. Those that have exited, and are not reaped yet, are left out. */
export const listProcesses: () => Promise<ListedProcess[]> =
  process.platform === "linux" ? listWithProc : listWithPs;

async function listWithProc(): Promise<ListedProcess[]> {
  const bootedAt = performance.now() - uptime() * 1000;
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const stat = readProc(pid, "stat");
    // The program's name comes first, in brackets, and may hold any character.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, parent, group] = fields;
    if (!state || state === "Z") return [];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startedAt: bootedAt + Number(fields[19]) * MS_PER_TICK,
      environment: readProc(pid, "environ"),
    };
  });
}

function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    // The process has ended, or is another user's.
    return "";
  }
}

export async function listWithPs(): Promise<ListedProcess[]> {
  // The `e` adds each process's environment to its command.
  const args = ["axeww", "-o", "pid=,ppid=,pgid=,state=,etime=,command="];
  const { stdout } = await promisify(execFile)("ps", args, { maxBuffer: 2 ** 28 });
  const now = performance.now();
  return stdout.split("\n").flatMap((line) => {
    const [, pid, parent, group, state = "Z", age = "", environment = ""] =
      /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+([\d:-]+)\s(.*)/s.exec(line) ?? [];
    if (state === "Z") return [];
    const [seconds = 0, minutes = 0, hours = 0, days = 0] = age.split(/[:-]/).map(Number).reverse();
    const startedAt = now - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startedAt,
      environment,
    };
  });
}
