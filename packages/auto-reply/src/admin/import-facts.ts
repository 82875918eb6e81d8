import type { Store } from "@turnkeeper/core";
import { hasRoomForFact, importGeneration, parseOptions } from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
import { autoReplySettingsSchema } from "../options.js";
import { reader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { checkConversation } from "./post.js";

const textsSchema = z.array(z.string().trim().min(1));

/**
 * Keeps the texts as facts of a conversation, as far as they fit `limits`. A text that was imported
 * before is not kept again, also if somebody has removed that fact since.
 */
export async function importFacts(
  store: Store,
  conversation: string,
  texts: readonly string[],
  limits: { factChars?: number } = {},
): Promise<{ added: number; known: number; leftOut: number }> {
  checkConversation(conversation);
  const distinct = [...new Set(parseOptions("importFacts", textsSchema, texts))];
  const { factChars } = parseOptions("importFacts", autoReplySettingsSchema.shape.limits, limits);
  const generation = await importGeneration(reader(store, conversation));
  const kept = (await loadState(store, conversation)).facts.map(({ text }) => text);
  const counts = { added: 0, known: 0, leftOut: 0 };
  for (const text of distinct) {
    const name = digest([generation, text]);
    const entry = { type: "fact-kept", at: Date.now(), id: `f${name.slice(0, 7)}`, text, by: [] };
    if (kept.includes(text)) counts.known += 1;
    else if (!hasRoomForFact(text, kept, factChars)) counts.leftOut += 1;
    else if (await recordOnce(store, { conversation, key: `import:fact:${name}`, entry })) {
      kept.push(text);
      counts.added += 1;
    } else counts.known += 1;
  }
  return counts;
}
