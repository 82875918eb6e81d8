import { basename, dirname, join } from "node:path";
import {
  auditBindings,
  auditTurn,
  type BindingFinding,
  type DeliveryEvidence,
  describeError,
  isGroupSession,
  type TranscriptTurn,
  turnsOf,
  type Undelivered,
} from "@turnkeeper/core/internal";
import { readFileTurns } from "@turnkeeper/session-memory/internal";
import * as z from "zod";
import { plural } from "../output.js";
import { withDatabase } from "./database.js";
import { findSources, type Install, installOf, readSessions, type Source } from "./sources.js";
import { NEEDS_ZSTD, withUnpacked } from "./zstd.js";

export interface TranscriptReport {
  path: string;
  /** The session key, where it is known. */
  session: string | undefined;
  messages: number;
  duplicates: number;
  undelivered: Undelivered[];
  /** The number of answers whose delivery the data neither confirms nor rules out. */
  untold: number;
  skippedRows: number;
}

export interface Findings {
  transcripts: TranscriptReport[];
  /** How many bindings were checked. */
  bindings: number;
  resets: (BindingFinding & { path: string; session: string })[];
  notRead: { path: string; reason: string }[];
  /** Whether a file that was named on the command line could not be read at all. */
  failed: boolean;
}

type Progress = (fraction: number) => void;

const EXCERPT_CHARACTERS = 80;

function excerpt(text: string): string {
  const characters = [...text.slice(0, 4 * EXCERPT_CHARACTERS).replace(/\s+/g, " ")];
  const isCut = characters.length > EXCERPT_CHARACTERS;
  return characters.slice(0, EXCERPT_CHARACTERS).join("") + (isCut ? "…" : "");
}

function emptyReport(path: string, session: string | undefined): TranscriptReport {
  return { path, session, messages: 0, duplicates: 0, undelivered: [], untold: 0, skippedRows: 0 };
}

function count(report: TranscriptReport, turn: TranscriptTurn, known: DeliveryEvidence): void {
  const { duplicates, undelivered: lost, untold } = auditTurn(turn, known);
  report.messages += turn.messages.length;
  report.duplicates += duplicates;
  if (untold) report.untold++;
  if (lost) {
    report.undelivered.push({
      ...lost,
      question: excerpt(lost.question),
      answer: excerpt(lost.answer),
    });
  }
}

function checkEntry(
  found: Findings,
  path: string,
  key: string,
  entry: unknown,
  { version }: Install,
): void {
  const { bindings, findings } = auditBindings(key, entry, version);
  found.bindings += bindings;
  for (const finding of findings) found.resets.push({ path, session: key, ...finding });
}

const entrySchema = z.object({ sessionId: z.string() });

/** What `openclaw.json` and `sessions.json` say about the transcripts in one folder. */
interface Folder extends Install {
  keysById: ReadonlyMap<string, string>;
}

async function readFolder(path: string): Promise<Folder> {
  const entries = await readSessions(join(dirname(path), "sessions.json")).catch(() => ({}));
  const keysById = new Map<string, string>();
  for (const [key, entry] of Object.entries(entries)) {
    const id = entrySchema.safeParse(entry).data?.sessionId;
    if (id !== undefined) keysById.set(id, key);
  }
  return { ...(await installOf(path)), keysById };
}

async function scanTranscript(
  found: Findings,
  path: string,
  folder: Folder,
  onProgress: Progress,
): Promise<void> {
  const key = folder.keysById.get(basename(path).replace(/(?:-topic-\d+)?\.jsonl.*/, ""));
  const known = { toolOnlyByConfig: folder.toolOnlyGroups && isGroupSession(key ?? "") };
  const report = emptyReport(path, key);
  await withUnpacked(path, async (file) => {
    const turns = readFileTurns(file, {
      acrossResets: true,
      onProgress,
      onFault({ reason }): void {
        if (reason !== "not-utf8") report.skippedRows++;
      },
    });
    for await (const turn of turns) count(report, turn, known);
  });
  found.transcripts.push(report);
}

async function scanSessions(found: Findings, path: string, folder: Folder): Promise<void> {
  for (const [key, entry] of Object.entries(await readSessions(path))) {
    checkEntry(found, path, key, entry, folder);
  }
}

function scanDatabase(
  found: Findings,
  path: string,
  folder: Folder,
  onProgress: Progress,
): Promise<void> {
  const install = { ...folder, version: folder.version ?? "2026.9.6" };
  return withDatabase(path, ({ entries, transcripts, muteRuns, rows }) => {
    for (const { key, entry } of entries) checkEntry(found, path, key, entry, install);
    let packed = 0;
    for (const [done, { id, key }] of transcripts.entries()) {
      onProgress(done / transcripts.length);
      const values = rows(id);
      if (!values) {
        packed++;
        continue;
      }
      const report = emptyReport(path, key);
      report.skippedRows = values.filter((value) => value === undefined).length;
      for (const turn of turnsOf(values, { acrossResets: true })) count(report, turn, { muteRuns });
      found.transcripts.push(report);
    }
    if (packed > 0) {
      const reason = `${path} has ${plural(packed, "transcript")} with compressed rows. ${NEEDS_ZSTD}`;
      found.notRead.push({ path, reason });
    }
  });
}

const SCANS: Readonly<Record<Source["kind"], typeof scanTranscript>> = {
  transcript: scanTranscript,
  sessions: scanSessions,
  database: scanDatabase,
};

/** Reads all that `paths` hold. One bad file does not stop the rest. */
export async function scan(paths: readonly string[], onProgress: Progress): Promise<Findings> {
  const found: Findings = { transcripts: [], bindings: 0, resets: [], notRead: [], failed: false };
  const notRead = (path: string, error: unknown): void => {
    const message = describeError(error);
    found.notRead.push({ path, reason: message.includes(path) ? message : `${path}: ${message}` });
  };
  const sources = await findSources(paths, notRead);
  const failures: Source[] = [];
  const folders = new Map<string, Folder>();
  const total = sources.reduce((sum, { bytes }) => sum + bytes, 1);
  let done = 0;
  for (const source of sources) {
    const { kind, path, bytes } = source;
    const folder = folders.get(dirname(path)) ?? (await readFolder(path));
    folders.set(dirname(path), folder);
    try {
      await SCANS[kind](found, path, folder, (part) => onProgress((done + part * bytes) / total));
    } catch (error) {
      notRead(path, error);
      failures.push(source);
    }
    done += bytes;
  }
  if (failures.length === sources.length) {
    throw new Error(
      found.notRead.map(({ reason }) => reason).join("\n") ||
        `There is nothing to audit in ${paths.join(", ")}. Give OpenClaw's state folder (~/.openclaw), a sessions.json or transcript files.`,
    );
  }
  return { ...found, failed: failures.some(({ named }) => named) };
}
