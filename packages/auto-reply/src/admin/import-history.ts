import type { SpokenLine, Store } from "@turnkeeper/core";
import { importGeneration, parseOptions } from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
import { reader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { checkConversation } from "./post.js";

const linesSchema = z.array(
  z.object({
    role: z.enum(["user", "assistant"]),
    speaker: z.string().optional(),
    text: z.string(),
    at: z.number().min(0).max(8e15),
  }),
);

/** Adds lines to what `recall` can find. No turn starts, and a line that is there already is skipped. */
export async function importHistory(
  store: Store,
  conversation: string,
  lines: readonly SpokenLine[],
): Promise<{ added: number; known: number }> {
  checkConversation(conversation);
  const spoken = parseOptions("importHistory", linesSchema, lines).filter(
    ({ text }) => text.trim() !== "",
  );
  const generation = await importGeneration(reader(store, conversation));
  const prefix = generation === undefined ? "import" : `import:${generation}`;
  const repeats = new Map<string, number>();
  let added = 0;
  for (const line of spoken) {
    // A memory file gives all its lines one time, and "yes" may come twice.
    const name = digest([line.role, line.text, line.at]);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    const key = `${prefix}:${name}:${repeats.get(name)}`;
    const entry = { type: "imported", ...line, generation };
    if (await recordOnce(store, { conversation, key, entry })) added += 1;
  }
  return { added, known: spoken.length - added };
}
