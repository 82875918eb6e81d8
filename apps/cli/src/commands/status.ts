import {
  type ConversationStatus,
  listConversations,
  unconfirmedBots,
} from "@turnkeeper/auto-reply";
import type { Store } from "@turnkeeper/core";
import { Fault } from "@turnkeeper/core/adapter";
import { formatTime } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import { nameCell } from "../output.js";
import { catchDamage, storePlace, withStoreOrEmpty } from "../store.js";
import { table } from "../table.js";
import { timeZoneOf } from "../wiring.js";

const TROUBLES = {
  refused: "undelivered, refused",
  expired: "undelivered, too old to retry",
  unconfirmed: "may be undelivered",
  "possible-duplicate": "possible duplicate",
} as const;

interface Row extends ConversationStatus {
  /** The conversation was erased, and nothing has happened in it since. */
  forgotten: boolean;
}

interface Page {
  conversations: Row[];
  unreadable: { conversation: string; fault: string }[];
  next?: string | undefined;
  /** The bots whose rights wait for `confirm-restore`. */
  unconfirmed?: string[];
}

/** Reads one conversation at a time, so that a damaged one does not hide the rest. */
async function readPage(
  store: Store,
  { after, limit }: { after?: string; limit: number },
): Promise<Page> {
  const ids = await store.list({ after, limit: limit + 1 });
  const next = ids.length > limit ? ids[limit - 1] : undefined;
  const page: Page = { conversations: [], unreadable: [], next };
  async function readAfter(previous: string | undefined): Promise<void> {
    for (const row of (await listConversations(store, { after: previous, limit: 1 }))
      .conversations) {
      const [last] = await store.read(row.conversation, { newestFirst: true, limit: 1 });
      page.conversations.push({ ...row, forgotten: last?.type === "forgotten" });
    }
  }
  for (const [index, conversation] of ids.slice(0, limit).entries()) {
    const result = await catchDamage(readAfter(ids[index - 1] ?? after));
    if (result instanceof Fault) page.unreadable.push({ conversation, fault: result.message });
  }
  const unconfirmed = await catchDamage(unconfirmedBots(store));
  return unconfirmed instanceof Fault || unconfirmed.length === 0 ? page : { ...page, unconfirmed };
}

function activity({ inTurn, retryAt, waitingRequests, unsentReplies, forgotten }: Row): string {
  const open = [
    inTurn && "in a turn",
    retryAt !== undefined && `next try of the model at ${new Date(retryAt).toISOString()}`,
    waitingRequests > 0 && `${waitingRequests} waiting`,
    unsentReplies > 0 && `${unsentReplies} undelivered`,
  ];
  return open.filter(Boolean).join(", ") || (forgotten ? "forgotten" : "idle");
}

export async function status(options: {
  config: string;
  json?: boolean;
  after?: string;
  limit: number;
}): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const page = await withStoreOrEmpty(config, (store) => readPage(store, options));
  if (options.json) return console.log(JSON.stringify(page, null, 2));
  if (page.conversations.length + page.unreadable.length === 0) {
    const where = options.after === undefined ? "yet" : `after ${options.after}`;
    return console.log(`No conversations ${where} in ${storePlace(config)}.`);
  }

  const time = (at: number | undefined): string =>
    at === undefined ? "" : formatTime(at, timeZoneOf(config));
  const rows = page.conversations.map((row) => [
    row.conversation,
    time(row.lastAt),
    `${row.messages}`,
    activity(row),
    `${row.troubleCount}`,
    `${row.failedTurns}`,
    nameCell(row.name),
  ]);
  console.log(
    table([
      ["CONVERSATION", "LAST ACTIVE", "MESSAGES", "NOW", "TROUBLES", "FAILED TURNS", "NAME"],
      ...rows,
    ]),
  );
  const troubles = page.conversations.flatMap(({ conversation, troubles }) =>
    troubles.map(({ at, reply, kind, reason }) => [
      conversation,
      time(at),
      `${reply}`,
      `${TROUBLES[kind]}: ${reason}`,
    ]),
  );
  if (troubles.length > 0)
    console.log(`\n${table([["CONVERSATION", "WHEN", "REPLY", "TROUBLE"], ...troubles])}`);
  const failures = page.conversations.flatMap(({ conversation, lastFailure }) =>
    lastFailure ? [[conversation, time(lastFailure.at), lastFailure.reason]] : [],
  );
  if (failures.length > 0)
    console.log(`\n${table([["CONVERSATION", "LAST FAILED TURN", "CAUSE"], ...failures])}`);
  for (const { conversation, fault } of page.unreadable)
    console.log(`\n${conversation} cannot be read: ${fault}`);
  if (page.unconfirmed)
    console.log(
      `\nThis store is a restored backup. For ${page.unconfirmed.join(", ")}, the rights that were granted from the chat wait for: turnkeeper confirm-restore`,
    );
  if (page.next !== undefined)
    console.log(`\nThere are more: turnkeeper status --after ${page.next}`);
}
