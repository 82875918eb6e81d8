import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import {
  type Folders,
  isSessionId,
  namesIn,
  PRIVATE_FOLDER,
  RECURSIVELY,
} from "../session/folders.js";
import { EXIT_GRACE_MS, inspectProcess, signalGroup } from "./os.js";

/**
 * Lets one runner find another's processes, also after that one was killed.
 *
 * Each process has a folder, `SESSION.RANDOM`, and the folder's name is on its command line. A pid
 * is signalled only while its command line shows that name, so a reused pid is never hit.
 */
export interface Registry {
  open(sessionId: string): Registration;
  /** Ends every process on the session, whoever started it. Two processes would fork the session's history. */
  endProcessesOf(sessionId: string): Promise<void>;
  /** Ends the processes whose runner has died, and counts them. */
  endOrphans(): Promise<number>;
}

export interface Registration {
  /** The process's private folder. */
  dir: string;
  /** Makes a private folder in `parent`, which is removed with the process's own folder. */
  makeTemp(parent: string): string;
  save(pid: number): void;
  close(): void;
}

const recordSchema = z.object({ pid: z.int().min(2), parent: z.int(), host: z.string() });
type ProcessRecord = z.infer<typeof recordSchema>;

const POLL_MS = 10;
/** A younger folder without a record may belong to a process that is about to start. */
const ABANDONED_AFTER_MS = 60_000;

export function createRegistry(folders: Folders): Registry {
  const pathOf = (name: string, file: string = ""): string => join(folders.processes, name, file);

  function remove(name: string): void {
    const link = pathOf(name, "tmp");
    if (existsSync(link)) rmSync(readlinkSync(link), RECURSIVELY);
    rmSync(pathOf(name), RECURSIVELY);
  }

  function read(name: string): ProcessRecord | undefined {
    try {
      return recordSchema.parse(JSON.parse(readFileSync(pathOf(name, "process.json"), "utf8")));
    } catch {
      return undefined;
    }
  }

  /** Ends the process, and resolves to whether it was running. */
  async function end(name: string, pid: number): Promise<boolean> {
    const running = async (): Promise<boolean> =>
      (await inspectProcess(pid))?.commandLine.includes(name) ?? false;
    if (!(await running())) return false;
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      signalGroup(pid, signal);
      for (let waited = 0; waited < EXIT_GRACE_MS; waited += POLL_MS) {
        await sleep(POLL_MS);
        if (!(await running())) return true;
      }
    }
    throw new Error(`An earlier claude process (pid ${pid}) will not end. End it by hand.`);
  }

  async function endIfOrphan(name: string): Promise<boolean> {
    const [sessionId = "", random] = name.split(".");
    if (!isSessionId(sessionId) || !random) return false;
    const record = read(name);
    let ended = false;
    if (record) {
      // The system gives an orphan a new parent.
      if ((await inspectProcess(record.pid))?.parent === record.parent) return false;
      ended = await end(name, record.pid);
      // Another container's process is invisible from here, and may be alive.
      if (!ended && record.host !== hostname()) return false;
    } else {
      const created = statSync(pathOf(name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - created < ABANDONED_AFTER_MS) return false;
    }
    remove(name);
    folders.dropUnclaimed(sessionId);
    return ended;
  }

  return {
    open(sessionId: string): Registration {
      const name = `${sessionId}.${randomUUID()}`;
      mkdirSync(pathOf(name), PRIVATE_FOLDER);
      return {
        dir: pathOf(name),
        makeTemp(parent: string): string {
          const temp = mkdtempSync(resolve(parent, "turnkeeper-"));
          symlinkSync(temp, pathOf(name, "tmp"));
          return temp;
        },
        save(pid: number): void {
          const record: ProcessRecord = { pid, parent: process.pid, host: hostname() };
          writeFileSync(pathOf(name, "process.json"), JSON.stringify(record), { mode: 0o600 });
        },
        close: (): void => remove(name),
      };
    },

    async endProcessesOf(sessionId: string): Promise<void> {
      for (const name of namesIn(folders.processes)) {
        if (!name.startsWith(`${sessionId}.`)) continue;
        const record = read(name);
        if (record) await end(name, record.pid);
        remove(name);
      }
    },

    async endOrphans(): Promise<number> {
      const ended = await Promise.all(namesIn(folders.processes).map(endIfOrphan));
      return ended.filter(Boolean).length;
    },
  };
}
