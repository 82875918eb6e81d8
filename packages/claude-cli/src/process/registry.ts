import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  EXIT_GRACE_MS,
  endLeftovers,
  inspectProcess,
  namesIn,
  PRIVATE_FOLDER,
  RECURSIVELY,
  readJson,
  signalGroup,
} from "@turnkeeper/runner-kit";
import * as z from "zod";
import { type Folders, isSessionId } from "../session/folders.js";

/**
 * Lets one runner find another's processes, also after that one was killed.
 *
 * Each process has a folder, `SESSION.RANDOM`, and the folder's name is on its command line. A pid
 * is signalled only while its command line shows that name, so a reused pid is never hit. The name is
 * also the mark by which the process's commands are found.
 */
export interface Registry {
  open(sessionId: string): Registration;
  /**
   * Ends the processes that other runners have on these sessions, alive or dead, with their commands. Two
   * processes would fork a session's history, and a command could act after its call was recorded as cut off.
   */
  endOthersOn(sessionIds: readonly string[]): Promise<void>;
  /** Ends the processes whose runner has died, with their commands, and counts the processes. */
  endOrphans(): Promise<number>;
}

export interface Registration {
  /** The process's private folder. */
  dir: string;
  mark: string;
  /** Makes a private folder in `parent`, which is removed with the process's own folder. */
  makeTemp(parent: string): string;
  save(pid: number): void;
  /** Call this once the process has ended. The folder stays if commands are left, for the next run to end. */
  close(how?: { commandsLeft: boolean }): void;
}

const recordSchema = z.object({ pid: z.int().min(2), parent: z.int(), host: z.string() });
type ProcessRecord = z.infer<typeof recordSchema>;

const POLL_MS = 10;
/** A younger folder without a record may belong to a process that is about to start. */
const ABANDONED_AFTER_MS = 60_000;

const sessionOf = (name: string): string => name.slice(0, name.indexOf("."));

export function createRegistry(folders: Folders): Registry {
  const pathOf = (name: string, file: string = ""): string => join(folders.processes, name, file);

  /** The folders of the processes that this runner looks after. */
  const own = new Set<string>();

  function remove(name: string): void {
    const link = pathOf(name, "tmp");
    if (existsSync(link)) rmSync(readlinkSync(link), RECURSIVELY);
    rmSync(pathOf(name), RECURSIVELY);
  }

  const read = (name: string): ProcessRecord | undefined =>
    readJson(recordSchema, pathOf(name, "process.json"));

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

  /** `gone`: the process had ended already. `kept`: it is no orphan, or may not be one. */
  async function endIfOrphan(name: string): Promise<"ended" | "gone" | "kept"> {
    const record = read(name);
    if (!record) {
      const created = statSync(pathOf(name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      return Date.now() - created < ABANDONED_AFTER_MS ? "kept" : "gone";
    }
    // The system gives an orphan a new parent.
    if ((await inspectProcess(record.pid))?.parent === record.parent) return "kept";
    if (await end(name, record.pid)) return "ended";
    // Another container's process is invisible from here, and may be alive.
    return record.host === hostname() ? "gone" : "kept";
  }

  /** The folders of other runners' processes. */
  const others = (): string[] =>
    namesIn(folders.processes).filter(
      (name) =>
        !own.has(name) && name.split(".").length === 2 && name.split(".").every(isSessionId),
    );

  async function clearAway(names: readonly string[]): Promise<void> {
    await endLeftovers(names);
    for (const name of names) remove(name);
  }

  return {
    open(sessionId: string): Registration {
      const name = `${sessionId}.${randomUUID()}`;
      mkdirSync(pathOf(name), PRIVATE_FOLDER);
      own.add(name);
      return {
        dir: pathOf(name),
        mark: name,
        makeTemp(parent: string): string {
          const temp = mkdtempSync(resolve(parent, "turnkeeper-"));
          symlinkSync(temp, pathOf(name, "tmp"));
          return temp;
        },
        save(pid: number): void {
          const record: ProcessRecord = { pid, parent: process.pid, host: hostname() };
          writeFileSync(pathOf(name, "process.json"), JSON.stringify(record), { mode: 0o600 });
        },
        close(how): void {
          own.delete(name);
          if (!how?.commandsLeft) remove(name);
        },
      };
    },

    async endOthersOn(sessionIds: readonly string[]): Promise<void> {
      const names = others().filter((name) => sessionIds.includes(sessionOf(name)));
      for (const name of names) {
        const record = read(name);
        if (record) await end(name, record.pid);
      }
      await clearAway(names);
    },

    async endOrphans(): Promise<number> {
      const names = others();
      const states = await Promise.all(names.map(endIfOrphan));
      const orphans = names.filter((_, index) => states[index] !== "kept");
      await clearAway(orphans);
      for (const name of orphans) folders.dropUnclaimed(sessionOf(name));
      return states.filter((state) => state === "ended").length;
    },
  };
}
