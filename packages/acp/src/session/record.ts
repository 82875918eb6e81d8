import { rmSync } from "node:fs";
import { join } from "node:path";
import { digest, readJson, replaceFile } from "@turnkeeper/runner-kit";
import * as z from "zod";
import type { Folder } from "./folder.js";

const recordSchema = z.object({
  /** The digest of the instructions that the session has been given. */
  instructions: z.string().optional(),
  /** The agent's own choice of model, kept while a request's model takes its place. */
  defaultModel: z.string().optional(),
  /** The agent reports these two for the whole session, and a run's usage is the difference. */
  costUsd: z.number().optional(),
  contextTokens: z.number().optional(),
  /** The tool of ours whose call ended the last run. */
  endedBy: z.string().optional(),
});

/** What the runner knows of a session between its runs. A session that has no record is lost. */
export type SessionRecord = z.infer<typeof recordSchema>;

const fileOf = ({ sessions }: Folder, sessionId: string): string =>
  join(sessions, `${digest(sessionId, 32)}.json`);

export const readRecord = (folder: Folder, sessionId: string): SessionRecord | undefined =>
  readJson(recordSchema, fileOf(folder, sessionId));

/** Returns false if the record cannot be written, as when the session was erased during its run. */
export function writeRecord(folder: Folder, sessionId: string, record: SessionRecord): boolean {
  try {
    replaceFile(fileOf(folder, sessionId), JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}

export const dropRecord = (folder: Folder, sessionId: string): void =>
  rmSync(fileOf(folder, sessionId), { force: true });
