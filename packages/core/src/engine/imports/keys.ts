import type { Read } from "../kernel/entry.js";
import type { Entry } from "../machine.js";

/**
 * A store keeps a conversation's keys when it forgets the conversation. So that the same lines can
 * be imported again afterwards, their keys include the `seq` at which the journal then began.
 */
export async function importGeneration(read: Read<Entry>): Promise<number | undefined> {
  const [imported] = await read({ types: ["imported"], limit: 1 });
  if (imported?.type === "imported") return imported.generation;
  const [first] = await read({ limit: 1 });
  return first && first.seq > 1 ? first.seq : undefined;
}
