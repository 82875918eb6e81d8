import { dirname, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { importHistory } from "@turnkeeper/auto-reply";
import { parseConversationId, type Store } from "@turnkeeper/core";
import { checkPast, type FileReport, type Past, readPast } from "../import/files.js";
import { expandFolders } from "../import/folder.js";
import { newSectionsFilter } from "../import/notes.js";
import type { ImportOptions } from "../import/reading.js";
import { factFilesAmong, namePersona, offerFacts } from "../import/workspace.js";
import { plural, print } from "../output.js";
import { withStoreOrNew } from "../store.js";
import { configForTarget } from "../target.js";
import { timeZoneOf } from "../wiring.js";

interface Options {
  config: string;
  sentOnly?: boolean;
  session?: string;
  chat?: string;
  facts?: boolean;
  dryRun?: boolean;
}

function reportFiles(reports: readonly FileReport[]): void {
  for (const { path, lines, faults } of reports) {
    const damage = faults > 0 ? `, and ${plural(faults, "row")} that could not be read whole` : "";
    console.error(`${path}: ${plural(lines, "message")}${damage}`);
  }
}

async function printPast(past: Past, options: ImportOptions): Promise<void> {
  const reports = await readPast(past, options, {
    write: (lines) => print([lines.map((line) => `${JSON.stringify(line)}\n`).join("")]),
    newSections: ({ lines }) => lines,
  });
  reportFiles(reports);
}

async function storePast(
  store: Store,
  conversation: string,
  past: Past,
  options: ImportOptions,
): Promise<void> {
  let added = 0;
  const reports = await readPast(past, options, {
    async write(lines): Promise<void> {
      added += (await importHistory(store, conversation, lines)).added;
    },
    newSections: await newSectionsFilter(store, conversation, past.sections),
  });
  reportFiles(reports);
  const known = reports.reduce((sum, { lines }) => sum + lines, -added);
  console.log(`Added ${plural(added, "message")} to ${conversation}. Already there: ${known}.`);
}

/**
 * An import makes garbage quickly, and V8 would let that take the process past 200 MB. Smaller
 * batches save little memory and are much slower, since each rewrites pages all over the word index.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=20 --semi-space-growth-factor=1");
}

export async function importPast(
  conversation: string,
  paths: string[],
  options: Options,
): Promise<void> {
  const config = configForTarget(conversation, options.config);
  const { platform, bot } = parseConversationId(conversation);
  const found = await expandFolders(paths);
  for (const { path, reason } of found.leftOut) console.error(`${path}: left out, as ${reason}`);
  if (found.files.length === 0)
    throw new Error("There is no note or transcript to import. Name the files, or their folder.");
  const reading = { ...options, platform, bot, timeZone: timeZoneOf(config) };
  const past = await checkPast(found.files, reading);
  for (const { path, reason } of past.refused) console.error(`${path}: left out. ${reason}`);
  if (past.files.length === 0) throw new Error("No file could be read, so nothing was imported.");
  for (const { path, chats } of past.files)
    if (chats.some((chat) => chat.platform !== platform))
      console.error(
        `${path} is from another platform, so \`forget --person\` knows its authors only by name.`,
      );
  if (options.dryRun) return printPast(past, reading);

  // A file of that name deep in a workspace is about something else.
  const atTop = past.files.filter(({ path, named }) =>
    [resolve(path), dirname(resolve(path))].includes(resolve(named)),
  );
  await withStoreOrNew(config, async (store) => {
    await storePast(store, conversation, past, reading);
    const factFiles = factFilesAmong(atTop.map(({ path }) => path));
    await offerFacts({ store, conversation, config }, factFiles, options.facts);
  });
  for (const workspace of found.workspaces) namePersona(workspace);
}
