import type { SpokenLine, Store } from "@turnkeeper/core";
import type { KeyedEntry } from "@turnkeeper/core/adapter";
import { importGeneration, parseOptions } from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
import { callStore, reader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { checkConversation } from "./post.js";

export interface ImportedLine extends SpokenLine {
  /** The speaker's id on the conversation's platform. With it, `forgetPerson` erases the line. */
  speakerId?: string | undefined;
  /** Who wrote the text, if the speaker only forwarded it. */
  forward?: { author?: string | undefined; authorId?: string | undefined } | undefined;
}

const RECORDED_AT_ONCE = 5000;

const linesSchema = z.array(
  z.object({
    role: z.enum(["user", "assistant"]),
    speaker: z.string().optional(),
    speakerId: z.string().optional(),
    text: z.string(),
    forward: z
      .object({ author: z.string().optional(), authorId: z.string().optional() })
      .optional(),
    at: z.number().min(0).max(8e15),
  }),
);

/** Resolves to how many of the records were new. */
async function recordAll(
  store: Store,
  conversation: string,
  records: readonly KeyedEntry[],
): Promise<number> {
  const atOnce = await callStore(async (signal) =>
    store.recordAll?.(conversation, records, signal),
  );
  if (atOnce !== undefined) return atOnce;
  let added = 0;
  for (const record of records)
    if (await recordOnce(store, { conversation, ...record })) added += 1;
  return added;
}

/** Adds lines to what `recall` can find. No turn starts, and a line that is there already is skipped. */
export async function importHistory(
  store: Store,
  conversation: string,
  lines: readonly ImportedLine[],
): Promise<{ added: number; known: number }> {
  checkConversation(conversation);
  const spoken = parseOptions("importHistory", linesSchema, lines).filter(
    ({ text }) => text.trim() !== "",
  );
  const generation = await importGeneration(reader(store, conversation));
  const prefix = generation === undefined ? "import" : `import:${generation}`;
  const repeats = new Map<string, number>();
  const records = spoken.map((line) => {
    // A memory file gives all its lines one time, and "yes" may come twice.
    const name = digest([line.role, line.text, line.at]);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    const key = `${prefix}:${name}:${repeats.get(name)}`;
    return { key, entry: { type: "imported", ...line, generation } };
  });
  let added = 0;
  for (let from = 0; from < records.length; from += RECORDED_AT_ONCE)
    added += await recordAll(store, conversation, records.slice(from, from + RECORDED_AT_ONCE));
  return { added, known: spoken.length - added };
}
