import { resolve } from "node:path";
import { importHistory } from "@turnkeeper/auto-reply";
import type { SpokenLine } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import { type PastFile, readPast } from "../import/files.js";
import { expandFolders } from "../import/folder.js";
import { withoutKnownNotes } from "../import/known.js";
import { plural } from "../output.js";
import { configForTarget } from "../target.js";
import { timeZoneOf, withStoreOrNew } from "../wiring.js";

const oldestFirst = (files: readonly PastFile[]): SpokenLine[] =>
  files.flatMap((file) => file.lines).sort((a, b) => a.at - b.at);

export async function importPast(
  conversation: string,
  paths: string[],
  options: { config: string; sentOnly?: boolean; session?: string; dryRun?: boolean },
): Promise<void> {
  const config = configForTarget(conversation, options.config);
  const found = await expandFolders(paths);
  for (const { path, reason } of found.leftOut) console.error(`${path}: left out, as ${reason}`);
  if (found.files.length === 0)
    throw new Error("There is no note or transcript to import. Name the files, or their folder.");
  const reading = { ...options, timeZone: timeZoneOf(config) };
  const files = await readPast(found.files, reading, (path, error) => {
    const reason = describeError(error);
    if (paths.some((named) => resolve(named) === resolve(path)))
      throw new Error(`${reason}\nNothing was imported.`);
    console.error(`${path}: left out. ${reason.replace(`${path}: `, "")}`);
  });
  if (files.length === 0) throw new Error("No file could be read, so nothing was imported.");
  for (const { path, lines, faults } of files) {
    const damage = faults > 0 ? `, and ${plural(faults, "row")} that could not be read whole` : "";
    console.error(`${path}: ${plural(lines.length, "message")}${damage}`);
  }
  const lines = oldestFirst(files);
  if (options.dryRun) {
    for (const line of lines) console.log(JSON.stringify(line));
    return;
  }
  const { added } = await withStoreOrNew(config, async (store) => {
    const fresh = await withoutKnownNotes(store, conversation, files);
    return importHistory(store, conversation, oldestFirst(fresh));
  });
  const known = lines.length - added;
  console.log(`Added ${plural(added, "message")} to ${conversation}. Already there: ${known}.`);
}
