import * as z from "zod";
import type { Place } from "../../chat/address.js";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";

/**
 * This entry belongs to the bot's access journal, because a profile decides who may talk in a chat,
 * and intake must know that without reading the chat's own journal.
 */
export const entries = [
  entry("project-chosen", { id: z.string(), profile: z.string().optional() }, NO_WORDS),
];
export type ProjectEntry = EntriesOf<typeof entries>;

/** The `id` of a `project-chosen` entry. Each thread has a choice of its own. */
export const placeId = ({ chat, thread }: Place): string => JSON.stringify([chat, thread]);
