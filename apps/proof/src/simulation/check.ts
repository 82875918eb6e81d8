// What a check is, and the readers that checks share. Every file in `checks/` is found and run
// after each seed, so the checks of a new feature need only a new file there.

import assert from "node:assert/strict";
import type { InboundMessage } from "@turnkeeper/core";
import type { Entry } from "@turnkeeper/core/internal";
import type { Deed } from "./model.js";
import type { Outcome } from "./outcome.js";
import type { SimPost } from "./platform.js";
import type { Restored } from "./restore.js";

/** One chat's share of an outcome. */
export interface Chat {
  id: string;
  /** What people wrote, in order, without the messages that were later erased. */
  messages: InboundMessage[];
  /** The ids of the erased messages. */
  erased: string[];
  /** What the bot posted, with the posts that it later removed. */
  posts: SimPost[];
  /** Every entry as it was first written, before any erasure. */
  journal: Entry[];
  modelInputs: Outcome["modelInputs"];
  deeds: Deed[];
}

/** A file in `checks/` exports one of these as `checks`. A check fails by throwing. */
export interface Checks {
  /** These run for each chat of every seed. */
  eachChat?: ((chat: Chat, outcome: Outcome) => void)[];
  /** These run once for every seed. */
  eachSeed?: ((outcome: Outcome) => void)[];
  /** These run instead of the others in a seed that restores a backup, whose journals have gaps. */
  eachRestore?: ((restored: Restored) => void)[];
  /**
   * The cases that a full run must reach, or the checks would prove little. Each is an entry's
   * type, or a logged event followed by its reason or outcome.
   */
  mustReach?: string[];
}

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export const ofType = <Type extends Entry["type"]>(
  journal: readonly Entry[],
  type: Type,
): EntryOf<Type>[] => journal.filter((entry): entry is EntryOf<Type> => entry.type === type);

/** Matches the parts in which the simulated model answers a message. */
export const SPEECH: RegExp = /^(answer|more|end|aside|working +on)-\w{3}$/;

/** The id of the message that a post or a reply answers. */
export const askedOf = ({ key }: { key: string }): string => key.split("#")[0] ?? "";

export const squeezeSpaces = (text: string): string => text.replace(/\s+/g, " ");

export const isTemporary = ({ source }: EntryOf<"reply">): boolean =>
  source === "preview" || source === "status";

export function replyAt({ journal }: Chat, seq: number): EntryOf<"reply"> {
  const reply = ofType(journal, "reply").find((entry) => entry.seq === seq);
  assert.ok(reply, `entry ${seq} is a reply`);
  return reply;
}

/** The reply of which a delivery's key names a part. An edit of a temporary post names none. */
export const replyOfKey = ({ journal }: Chat, key: string): EntryOf<"reply"> | undefined =>
  ofType(journal, "reply").findLast((reply) => key.replace(/\.\d+$/, "") === reply.key);

/**
 * How the journal says that the part with this key ended. The check `itReportsFailuresTruly` holds
 * every outcome other than `sent` against what the platform did, so such an outcome is a fair excuse.
 */
export const outcomeOfPart = (
  chat: Chat,
  key: string,
): EntryOf<"part-ended">["outcome"] | undefined =>
  ofType(chat.journal, "part-ended").findLast(
    ({ reply, part }) => `${replyAt(chat, reply).key}.${part}` === key,
  )?.outcome;

/** Whether the part with this key was refused, given up or never confirmed. */
export const hasFailed = (chat: Chat, key: string): boolean =>
  (outcomeOfPart(chat, key) ?? "sent") !== "sent";

/** The entries that took a request into a turn: at the turn's start, or while it ran. */
export const takingsOf = (journal: readonly Entry[], seq: number): Entry[] =>
  journal.filter(
    (it) => (it.type === "turn-started" || it.type === "steered") && it.requests.includes(seq),
  );

/** The turn that was open when an entry was written, or that the entry started. */
export const turnAt = (
  journal: readonly Entry[],
  { seq }: Entry,
): EntryOf<"turn-started"> | undefined =>
  ofType(journal, "turn-started").findLast((turn) => turn.seq <= seq);

/** The turn that took the message with this id. */
export function turnOf({ journal }: Chat, id: string): EntryOf<"turn-started"> | undefined {
  const entry = ofType(journal, "message").find(({ message }) => message.id === id);
  const [taking] = entry ? takingsOf(journal, entry.seq) : [];
  return taking && turnAt(journal, taking);
}

export const ENDS_SESSION: RegExp = /^\/(new|project|resume)\b/;

/** The ids of the chat's messages, cut into sessions at each command that ends one. */
export function sessionsOf({ messages }: Chat): string[][] {
  const sessions: string[][] = [[]];
  for (const { id, text } of messages) {
    if (ENDS_SESSION.test(text)) sessions.push([]);
    else if (!text.startsWith("/")) sessions.at(-1)?.push(id);
  }
  return sessions;
}

/** Whether the entry ends the turn, or shows that the model was reached. */
export const endsOutage = (entry: Entry): boolean =>
  entry.type === "turn-ended" ||
  entry.type === "nudged" ||
  (entry.type === "call-ended" && entry.outcome === "done") ||
  (entry.type === "reply" && entry.turn !== undefined && ["text", "tool"].includes(entry.source));
