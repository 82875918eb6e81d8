// What the demo reads out of a conversation's journal.

import type { KnownEntry } from "@turnkeeper/core";

type Journal = readonly KnownEntry[];
export type EntryOf<Type extends KnownEntry["type"]> = Extract<KnownEntry, { type: Type }>;

export const ofType = <Type extends KnownEntry["type"]>(
  entries: Journal,
  type: Type,
): EntryOf<Type>[] => entries.filter((entry): entry is EntryOf<Type> => entry.type === type);

/** The entry that recorded a message or a command of Ada's. */
export const requestOf = (journal: Journal, id: string | undefined): KnownEntry | undefined =>
  journal.find((entry) =>
    entry.type === "message"
      ? entry.message.id === id
      : entry.type === "command" && entry.id === id,
  );

/** The reply that a post belongs to, and which of its parts the post is. */
export function replyOf(
  journal: Journal,
  id: string | undefined,
): (EntryOf<"reply"> & { part: number }) | undefined {
  const sent = ofType(journal, "part-ended").findLast((entry) => id && entry.id === id);
  const reply = ofType(journal, "reply").find(({ seq }) => seq === sent?.reply);
  return sent && reply && { ...reply, part: sent.part };
}

/** The entries of the turn that is under way. There are none between turns. */
function openTurn(journal: Journal): Journal {
  const at = journal.findLastIndex(({ type }) => type === "turn-started" || type === "turn-ended");
  return journal[at]?.type === "turn-started" ? journal.slice(at) : [];
}

/** Whether the bot waits for the answer to a question. A question is over when its turn is. */
export function isAsking(journal: Journal): boolean {
  const turn = openTurn(journal);
  const answered = [...ofType(turn, "pressed"), ...ofType(turn, "approval-settled")];
  return ofType(turn, "approval-asked").some(
    ({ approval }) => !answered.some((entry) => entry.approval === approval),
  );
}

/** Whether the bot has dealt with the message `id`, if there is one, and has no work left. */
export function isSettled(journal: Journal, id: string | undefined): boolean {
  const seq = requestOf(journal, id)?.seq;
  const takes = (entry: KnownEntry): boolean =>
    entry.type === "pressed"
      ? entry.typed === seq
      : "requests" in entry && entry.requests.some((request) => request === seq);
  const isTaken = id === undefined || (seq !== undefined && journal.some(takes));
  const ended = new Set(ofType(journal, "reply-ended").map(({ reply }) => reply));
  const isSent = ofType(journal, "reply").every((reply) => ended.has(reply.seq));
  const hooks = ofType(journal, "session-ended").flatMap((session) => session.hooks);
  const isRecorded = ofType(journal, "hook-ran").length >= hooks.length;
  return isTaken && openTurn(journal).length === 0 && isSent && isRecorded;
}
