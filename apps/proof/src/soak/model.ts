import { setTimeout as sleep } from "node:timers/promises";
import type { ModelReply, ModelRequest, Script } from "@turnkeeper/testkit";
import { seeded } from "../random.js";
import { checkHistory } from "./remembered.js";
import { reminderCall } from "./reminders.js";
import { type Conversation, conversationOf, type Stage, tally } from "./stage.js";
import { answer, PRIVATE, piece, questionsIn } from "./texts.js";

const BEHAVIOURS = {
  plain: 40,
  "by tool": 20,
  "long, in three parts": 8,
  "progress first": 12,
  "sent and written": 8,
  "silent until nudged": 8,
  "silent throughout": 4,
  "sets a reminder": 12,
} as const;
type Behaviour = keyof typeof BEHAVIOURS;
const WEIGHTED = Object.entries(BEHAVIOURS).flatMap(([behaviour, weight]) =>
  Array.from({ length: weight }, () => behaviour as Behaviour),
);

const STRETCH = /(.*?)<turn-context>(.*?)<\/turn-context>/gs;
const STEERING = "written to you while you worked";
const NUDGE = "has not reached the chat";

/** The behaviour depends only on a turn's first message, so a rerun repeats itself as a model may. */
export const behaviourOf = (seed: number, [first = 0]: readonly number[]): Behaviour =>
  seeded(seed * 1_000_003 + first).pick(WEIGHTED);

/**
 * The numbers of the messages that this request asks about: the last ones that opened a run, and
 * those that have steered the run since. Earlier ones may be left over from a run that was killed.
 */
function askedIn({ messages }: ModelRequest): number[] {
  let asked: number[] = [];
  for (const { text } of messages.filter(({ role }) => role === "user")) {
    for (const [, talk = "", context = ""] of text.matchAll(STRETCH)) {
      const numbers = questionsIn(talk);
      if (numbers.length > 0) asked = context.includes(STEERING) ? [...asked, ...numbers] : numbers;
    }
  }
  return [...new Set(asked)];
}

const isFirstOfRun = ({ input }: ModelRequest): boolean =>
  questionsIn(input).length > 0 && !input.split("<turn-context>").at(-1)?.includes(STEERING);

/** Calls the `schedule` tool, and again with a later time if the bot says that the first has passed. */
function remind(
  request: ModelRequest,
  number: number,
  conversation: Conversation,
): ModelReply | undefined {
  const known = conversation.reminders.get(number);
  const result = isFirstOfRun(request) ? undefined : (request.toolResults.at(-1) ?? "");
  if (known && result?.includes("Scheduled")) known.isConfirmed = true;
  if (known && result?.includes("has passed")) known.at = undefined;
  else if (result !== undefined) return undefined;
  const call = reminderCall(conversation, number, 1000 + (number % 5) * 1500);
  return [{ tool: "mcp__chat__schedule", input: call }];
}

function replyTo(
  request: ModelRequest,
  asked: number[],
  behaviour: Behaviour,
  conversation: Conversation,
): ModelReply {
  const { input } = request;
  const { platform } = conversation.chat;
  const text = answer(platform, asked, behaviour === "long, in three parts" ? 3 : 1);
  const opensRun = isFirstOfRun(request);
  const isNudged = input.split("<turn-context>").at(-1)?.includes(NUDGE);
  if (behaviour === "silent throughout") return "NO_REPLY";
  if (isNudged) return (asked[0] ?? 0) % 2 === 0 ? text : [{ send: text, final: true }];
  const written = conversation.toolOnly ? PRIVATE : text;
  switch (behaviour) {
    case "by tool":
      // Only the CLI of a killed bot asks again, since its tool call failed.
      return opensRun ? [{ thinking: PRIVATE }, { send: text, final: true }] : PRIVATE;
    case "progress first":
      return opensRun ? [{ send: piece(platform, asked, 0, 1), final: false }] : written;
    case "sent and written":
      return opensRun ? [{ send: text, final: false }] : text;
    case "sets a reminder":
      return remind(request, asked[0] ?? 0, conversation) ?? written;
    case "silent until nudged":
      return "NO_REPLY";
    default:
      return written;
  }
}

/** A model that names every message that it was asked, and checks each request's history. */
export function soakModel(stage: Stage): Script {
  const random = seeded(stage.seed + 1);
  return async (request) => {
    const asked = askedIn(request);
    const conversation = conversationOf(stage, asked[0]);
    if (!conversation) {
      stage.violations.push({ kind: "history", text: `a request asks nothing: ${request.input}` });
      return "NO_REPLY";
    }
    const { chat, place, sent } = conversation;
    const node = stage.nodes.find(({ credential }) => credential === request.credential);
    conversation.asked = { upTo: Math.max(...asked), by: node };
    tally(stage, "Checked", "model requests");
    stage.violations.push(
      ...checkHistory(request.history, asked, { sent, posts: chat.posts(place) }),
    );

    if (node) await stage.onMoment?.({ kind: "mid-turn", conversation, node });
    await sleep(random.below(100));
    if (random.chance(0.02)) {
      tally(stage, "Injected", "model 500");
      return { status: 500, type: "api_error", message: "Internal server error" };
    }
    const behaviour = behaviourOf(stage.seed, asked);
    const reply = replyTo(request, asked, behaviour, conversation);
    tally(stage, "Model replies", reply === PRIVATE ? "private" : behaviour);
    return reply;
  };
}
