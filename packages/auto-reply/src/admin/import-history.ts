import type { SpokenLine, Store } from "@turnkeeper/core";
import { parseOptions } from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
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

/** Adds lines to what `recall` can find. It starts no turn, and a line that it has had adds nothing. */
export async function importHistory(
  store: Store,
  conversation: string,
  lines: readonly SpokenLine[],
): Promise<{ added: number; known: number }> {
  checkConversation(conversation);
  const spoken = parseOptions("importHistory", linesSchema, lines).filter(
    ({ text }) => text.trim() !== "",
  );
  const repeats = new Map<string, number>();
  let added = 0;
  for (const line of spoken) {
    // A memory file gives all its lines one time, and "yes" may come twice.
    const name = digest([line.role, line.text, line.at]);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    const key = `import:${name}:${repeats.get(name)}`;
    if (await recordOnce(store, { conversation, key, entry: { type: "imported", ...line } }))
      added += 1;
  }
  return { added, known: spoken.length - added };
}
