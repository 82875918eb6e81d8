import * as z from "zod";
import { parseOptions } from "../options.js";
import type { TranscriptMessage } from "./format.js";
import { type Link, walkBranch } from "./rows/branch.js";
import { linkOf, parseRow, type Row } from "./rows/row.js";
import { type ReadingOptions, readTurns, type Turn } from "./turns/turn.js";

const optionsSchema = z.strictObject({ sentOnly: z.boolean().optional() });

export interface TurnOptions extends ReadingOptions {
  /** If true, the sessions before the last reset are read too. */
  acrossResets?: boolean | undefined;
}

/**
 * Wraps a bare `{ role, content }` or `{ role, text }` message, as gateways keep them, in a row.
 */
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
  options: ReadingOptions = {},
): TranscriptMessage[] {
  const checked = parseOptions("dedupeTranscript", optionsSchema, options);
  return turnsOf(rows, checked).flatMap(({ messages }) => messages);
}
