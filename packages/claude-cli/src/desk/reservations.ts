// Which process has a conversation at the desk. A reservation is a file under `work/desks/`, and
// holds for as long as its process lives. A terminal's claude shares its process group with the
// person's other programs, so only single processes are signalled here, and never a group.

import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  digest,
  EXIT_GRACE_MS,
  inspectProcess,
  PRIVATE_FOLDER,
  readJson,
} from "@turnkeeper/runner-kit";
import * as z from "zod";
import type { Folders } from "../session/folders.js";

export interface Reservations {
  reserve(conversation: string): Promise<() => void>;
  isReserved(conversation: string): Promise<boolean>;
  recall(conversation: string): Promise<void>;
  /** The session that a terminal has been given, if any. */
  sessionOf(conversation: string): string | undefined;
  noteSession(conversation: string, sessionId: string): void;
  noteClaude(conversation: string, pid: number): Promise<void>;
}

/** The command line tells a process from a later one that got the same pid. */
const processSchema = z.object({ pid: z.int().positive(), commandLine: z.string() });
type KnownProcess = z.infer<typeof processSchema>;

const recordSchema = z.object({
  host: z.string(),
  holder: processSchema,
  sessionId: z.string().optional(),
  claude: processSchema.optional(),
});
type Reservation = z.infer<typeof recordSchema>;

const POLL_MS = 25;
/**
 * The time that the process which holds a reservation gets to end its claude and record what was
 * said.
 */
const HOLDER_GRACE_MS = 10_000;

const identify = async (pid: number): Promise<KnownProcess> => ({
  pid,
  commandLine: (await inspectProcess(pid))?.commandLine ?? "",
});

const isRunning = async ({ pid, commandLine }: KnownProcess): Promise<boolean> =>
  commandLine !== "" && (await identify(pid)).commandLine === commandLine;

async function end(known: KnownProcess | undefined, graceMs: number): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (!known || !(await isRunning(known))) return;
    process.kill(known.pid, signal);
    for (let waited = 0; waited < graceMs && (await isRunning(known)); waited += POLL_MS)
      await sleep(POLL_MS);
  }
}

export function createReservations(folders: Folders): Reservations {
  const pathOf = (conversation: string): string =>
    join(folders.work, "desks", digest(conversation));
  const remove = (conversation: string): void => rmSync(pathOf(conversation), { force: true });
  const read = (conversation: string): Reservation | undefined =>
    readJson(recordSchema, pathOf(conversation));

  /** Another process sees the whole record or none. `linkSync` fails if there is one already. */
  function write(conversation: string, record: Reservation, publish: typeof linkSync): void {
    const draft = `${pathOf(conversation)}.${randomUUID()}`;
    mkdirSync(dirname(draft), PRIVATE_FOLDER);
    writeFileSync(draft, JSON.stringify(record), { mode: 0o600, flush: true });
    try {
      publish(draft, pathOf(conversation));
    } finally {
      rmSync(draft, { force: true });
    }
  }

  function note(conversation: string, fields: Partial<Reservation>): void {
    const record = read(conversation);
    if (record) write(conversation, { ...record, ...fields }, renameSync);
  }

  async function isReserved(conversation: string): Promise<boolean> {
    const record = read(conversation);
    if (!record) return false;
    // Another container's process is invisible from here, and may be alive.
    if (record.host !== hostname() || (await isRunning(record.holder))) return true;
    await end(record.claude, EXIT_GRACE_MS);
    if (read(conversation)?.holder.pid === record.holder.pid) remove(conversation);
    return false;
  }

  return {
    isReserved,
    sessionOf: (conversation) => read(conversation)?.sessionId,
    noteSession: (conversation, sessionId) => note(conversation, { sessionId }),
    noteClaude: async (conversation, pid) => note(conversation, { claude: await identify(pid) }),

    async reserve(conversation: string): Promise<() => void> {
      const record = { host: hostname(), holder: await identify(process.pid) };
      if (await isReserved(conversation))
        throw new Error(
          "Another terminal has this session. Close that one first, or send /stop in the chat.",
        );
      write(conversation, record, linkSync);
      return () => {
        if (read(conversation)?.holder.pid === process.pid) remove(conversation);
      };
    },

    async recall(conversation: string): Promise<void> {
      const record = read(conversation);
      if (record && record.host !== hostname()) {
        remove(conversation);
        throw new Error(`The terminal is on ${record.host}, where it cannot be closed from here.`);
      }
      await end(record?.holder, HOLDER_GRACE_MS);
      await isReserved(conversation);
    },
  };
}
