// Every file is read twice, and neither reading holds a whole transcript or export. The first
// checks the files, so that a bad one leaves nothing half imported. The second gives their lines.

import type { ImportedLine } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import { createBatcher } from "./batches.js";
import { chooseChat } from "./exports/choose.js";
import { type ExportedChat, listChats, readChats } from "./exports/index.js";
import type { FoundFile, LeftOut } from "./folder.js";
import { lineKey, type Note, readNote } from "./notes.js";
import { eachWithProgress } from "./progress.js";
import type { ImportOptions, Sink } from "./reading.js";
import { readTranscript } from "./transcripts.js";

interface CheckedFile extends FoundFile {
  firstAt: number;
  /** The chats to take from an export. */
  chats: readonly ExportedChat[];
}

export interface Past {
  /** The file with the earliest line comes first. */
  files: CheckedFile[];
  /** The files of a folder that could not be read. */
  refused: LeftOut[];
  /** The `lineKey` of each section of the notes, except of those that a transcript has too. */
  sections: Set<string>;
}

async function checkFile(
  { path, kind }: FoundFile,
  sections: { all: Set<string>; inTranscripts: Set<string> },
  options: ImportOptions,
  progress: Sink["progress"],
): Promise<Pick<CheckedFile, "firstAt" | "chats">> {
  if (kind === "export")
    return { firstAt: Infinity, chats: await listChats(path, options, progress) };
  if (kind === "note") {
    const { lines } = readNote(path, options.timeZone);
    for (const line of lines) sections.all.add(lineKey(line));
    return { firstAt: lines[0]?.at ?? 0, chats: [] };
  }
  let firstAt: number | undefined;
  const repeated = new Set<string>();
  function take(lines: readonly ImportedLine[]): void {
    firstAt ??= lines[0]?.at;
    for (const key of lines.map(lineKey)) if (sections.all.has(key)) repeated.add(key);
  }
  const firstOnly = sections.all.size === 0;
  await readTranscript(path, options, { take, firstOnly, progress, fault: () => {} });
  // Only a transcript that could be read to its end may stand in for a note.
  for (const key of repeated) sections.inTranscripts.add(key);
  return { firstAt: firstAt ?? 0, chats: [] };
}

/** Keeps one chat of each path that was named, be it an account's export or a folder of exports. */
function withChosenChats(files: readonly CheckedFile[], wanted: string | undefined): CheckedFile[] {
  const exports = files.filter(({ kind }) => kind === "export");
  const chosen = new Set(
    [...new Set(exports.map(({ named }) => named))].flatMap((named) => {
      const chats = exports.flatMap((file) => (file.named === named ? file.chats : []));
      return chooseChat(named, chats, wanted);
    }),
  );
  return files.flatMap((file) => {
    if (file.kind !== "export") return [file];
    const chats = file.chats.filter((chat) => chosen.has(chat));
    return chats[0] ? [{ ...file, chats, firstAt: chats[0].firstAt }] : [];
  });
}

/** Throws for a file that was named and cannot be read. One that a folder gave is only left out. */
export async function checkPast(
  found: readonly FoundFile[],
  options: ImportOptions & { chat?: string | undefined },
): Promise<Past> {
  const checked: CheckedFile[] = [];
  const refused: LeftOut[] = [];
  const sections = { all: new Set<string>(), inTranscripts: new Set<string>() };
  const notesFirst = found.toSorted(
    (a, b) => Number(b.kind === "note") - Number(a.kind === "note"),
  );
  await eachWithProgress("Checking", notesFirst, async (file, progress) => {
    try {
      checked.push({ ...file, ...(await checkFile(file, sections, options, progress)) });
    } catch (error) {
      const reason = describeError(error);
      if (file.path === file.named) throw new Error(`${reason}\nNothing was imported.`);
      refused.push({ path: file.path, reason: reason.replace(`${file.path}: `, "") });
    }
  });
  // A session's memory file repeats its transcript, whose times are more exact.
  for (const key of sections.inTranscripts) sections.all.delete(key);
  const files = withChosenChats(checked, options.chat).sort((a, b) => a.firstAt - b.firstAt);
  return { files, refused, sections: sections.all };
}

export interface FileReport {
  path: string;
  lines: number;
  /** Rows that could not be read, or only in part. */
  faults: number;
}

export interface Destination {
  write(lines: ImportedLine[]): Promise<void>;
  /** The sections of a note that are to be written. */
  newSections(note: Note): ImportedLine[];
}

/** Gives the lines of the checked files to `destination`, a batch at a time. */
export async function readPast(
  past: Past,
  options: ImportOptions,
  destination: Destination,
): Promise<FileReport[]> {
  const reports: FileReport[] = [];
  const batcher = createBatcher(destination.write);
  await eachWithProgress("Importing", past.files, async ({ path, kind, chats }, progress) => {
    const report = { path, lines: 0, faults: 0 };
    reports.push(report);
    function take(lines: readonly ImportedLine[]): Promise<void> {
      report.lines += lines.length;
      return batcher.add(lines);
    }
    const sink = { take, progress, fault: (): void => void report.faults++ };
    if (kind === "export") await readChats(path, chats, options, sink);
    else if (kind === "transcript") await readTranscript(path, options, sink);
    else {
      const note = readNote(path, options.timeZone);
      const lines = note.lines.filter((line) => past.sections.has(lineKey(line)));
      report.lines = lines.length;
      await batcher.add(destination.newSections({ ...note, lines }));
    }
    // In a batch of its own, what a second file repeats of the first counts as known.
    await batcher.flush();
  });
  return reports;
}
