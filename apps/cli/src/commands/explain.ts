import { explainConversation } from "@turnkeeper/auto-reply";
import type { TurnAccount } from "@turnkeeper/core";
import { formatTime } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import { configOf, requireConversation, withStore } from "../store.js";
import { timeZoneOf } from "../wiring.js";

const WHY_FRESH: Readonly<Record<string, string>> = {
  "first-turn": "there was none to resume",
  "auth-profile": "claude.account changed",
  "session-missing": "the CLI could not resume the old one",
  "bad-request": "the API refused the old one's history",
  "too-long": "the old one was too long",
  "other-machine": "this machine had none",
  "other-runner": "the chat had another agent before",
  unbound: "no earlier run left one",
};

function describeRun({
  session,
  sessionId,
  reason = "",
  directive,
  outcome,
  failure,
  nudge,
}: TurnAccount["runs"][number]): string[] {
  const start =
    session === "resumed"
      ? `resumed session ${sessionId}, as the account is the same`
      : `fresh session (${reason}: ${WHY_FRESH[reason]})`;
  const run = `  run: ${start}; directive: ${directive}; ${failure ? `failed: ${failure}` : outcome}`;
  return nudge ? [run, `  nudged: ${nudge}`] : [run];
}

function describeReply({
  seq,
  source,
  state,
  parts,
  retries,
  possibleDuplicate,
}: TurnAccount["replies"][number]): string {
  const facts = [
    ...parts.map(({ outcome, reason }) => (reason ? `${outcome} (${reason})` : outcome)),
    state === "waiting" && "not delivered yet",
    retries > 0 && `retries: ${retries}`,
    possibleDuplicate && "a possible duplicate",
  ];
  return `  reply ${seq} (${source}): ${facts.filter(Boolean).join(", ") || "not needed"}`;
}

function describeTurn(turn: TurnAccount, timeZone: string): string {
  return [
    ...(turn.afterReset ? [`Session ended: ${turn.afterReset}\n`] : []),
    `Turn at ${formatTime(turn.at, timeZone)} (entry ${turn.seq}): ${turn.kind}, ${turn.mode}, messages: ${turn.messages}`,
    ...turn.runs.flatMap(describeRun),
    ...turn.approvals.map(
      ({ allowed, reason }) => `  tool call ${allowed ? "allowed" : "denied"}: ${reason}`,
    ),
    ...turn.replies.map(describeReply),
    turn.ended ? `  ended: ${turn.ended}` : "  still open",
  ].join("\n");
}

export async function explain(
  conversation: string,
  options: { config: string; json?: boolean; last: number },
): Promise<void> {
  const config = configOf(conversation, loadConfig(options.config, { channels: false }));
  const turns = await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    return explainConversation(store, conversation, { last: options.last });
  });
  if (options.json) console.log(JSON.stringify({ conversation, turns }, null, 2));
  else
    console.log(
      turns.map((turn) => describeTurn(turn, timeZoneOf(config))).join("\n\n") || "No turns yet.",
    );
}
