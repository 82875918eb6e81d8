import { type ConversationStatus, listConversations } from "@turnkeeper/auto-reply";
import { formatTime } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import { table } from "../table.js";
import { timeZoneOf, withStore } from "../wiring.js";

const TROUBLES = {
  refused: "undelivered, refused",
  expired: "undelivered, too old to retry",
  unconfirmed: "may be undelivered",
  "possible-duplicate": "possible duplicate",
} as const;

function activity({ inTurn, waitingRequests, unsentReplies }: ConversationStatus): string {
  const open = [
    inTurn && "in a turn",
    waitingRequests > 0 && `${waitingRequests} waiting`,
    unsentReplies > 0 && `${unsentReplies} undelivered`,
  ];
  return open.filter(Boolean).join(", ") || "idle";
}

export async function status(options: {
  config: string;
  json?: boolean;
  after?: string;
  limit: number;
}): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const page = await withStore(config, (store) => listConversations(store, options));
  if (options.json) return console.log(JSON.stringify(page, null, 2));
  if (page.conversations.length === 0)
    return console.log(
      `No conversations yet in ${config.database ? "the database" : config.dataDir}.`,
    );

  const time = (at: number | undefined): string =>
    at === undefined ? "" : formatTime(at, timeZoneOf(config));
  const rows = page.conversations.map((row) => [
    row.conversation,
    time(row.lastAt),
    `${row.messages}`,
    activity(row),
    `${row.troubleCount}`,
  ]);
  console.log(table([["CONVERSATION", "LAST ACTIVE", "MESSAGES", "NOW", "TROUBLES"], ...rows]));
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
  if (page.next !== undefined)
    console.log(`\nThere are more: turnkeeper status --after ${page.next}`);
}
