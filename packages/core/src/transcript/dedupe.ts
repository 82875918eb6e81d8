import { type Link, walkBranch } from "./branch.js";
import type { TranscriptMessage } from "./format.js";
import { linkOf, parseRow, type Row } from "./row.js";
import { type ReadingOptions, readTurns, type Turn } from "./turn.js";

export interface TurnOptions extends ReadingOptions {
  /** Read the sessions before the last reset too. */
  acrossResets?: boolean | undefined;
}

/** A gateway's own list may hold bare messages, with their words in `content` or `text`. */
function asRow(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("role" in value)) return value;
  return { type: "message", message: { content: "text" in value ? value.text : [], ...value } };
}

/** The turns of a transcript that is held in memory, oldest first. */
export function turnsOf(values: readonly unknown[], options: TurnOptions = {}): Turn[] {
  const walk = walkBranch<Link & { row?: Row | undefined }>(options);
  const reader = readTurns("newest-first", options);
  const turns: (Turn | undefined)[] = [];
  for (let at = values.length - 1; !walk.done(); at--) {
    const row = parseRow(asRow(values[at]));
    const link: Link | undefined = row ? linkOf(row) : { kind: "lost" };
    if (!link) continue;
    for (const found of walk.push(at < 0 ? undefined : { ...link, row })) {
      if (found.row) turns.push(reader.push(found.row));
    }
  }
  turns.push(reader.push(undefined));
  return turns.filter((turn) => turn !== undefined).reverse();
}

/**
 * What was said in a transcript, each thing once. It takes the parsed rows of an OpenClaw or a
 * claude CLI transcript, or bare `{ role, content }` messages, oldest first.
 */
export function dedupeTranscript(
  rows: readonly unknown[],
  { sentOnly }: ReadingOptions = {},
): TranscriptMessage[] {
  return turnsOf(rows, { sentOnly }).flatMap(({ messages }) => messages);
}
