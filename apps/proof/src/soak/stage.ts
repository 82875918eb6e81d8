import { setTimeout as sleep } from "node:timers/promises";
import { conversationId, type Place } from "@turnkeeper/core";
import type {
  ChatStandIn,
  DiscordStandIn,
  Person,
  SlackStandIn,
  TelegramStandIn,
} from "@turnkeeper/testkit";
import { type RigConfig, sectionFor } from "../rig.js";
import type { Sent, Violation } from "./count.js";
import type { BotNode } from "./node.js";
import { NOTICES } from "./texts.js";

export interface Conversation {
  id: string;
  chat: ChatStandIn;
  place: Place;
  people: Person[];
  toolOnly: boolean;
  sent: Sent[];
  /** Keyed by message number. A reminder is confirmed once the bot has told the model that it is set. */
  reminders: Map<number, { at?: string | undefined; isConfirmed: boolean }>;
  /** The model's last request in this conversation: its highest message number, and who sent it. */
  asked?: { upTo: number; by: BotNode | undefined };
  /** The last message whose answer or notice reached the chat. It only paces the soak. */
  settledUpTo: number;
  /** The node that last logged work on this conversation. */
  holder?: BotNode;
  /** The next attempt may be a resend after an unknown outcome. */
  mayBeResending: boolean;
  /** The soak lost a request to Telegram here, and its one resend has yet to arrive. */
  owesResend: boolean;
}

/** A moment at which a node waits for the model, the platform or a command. */
export interface Moment {
  kind: "mid-turn" | "mid-send" | "mid-command" | "around a command";
  conversation: Conversation;
  node: BotNode;
  /** The session of the CLI that runs the turn. */
  sessionId?: string;
}

/** What the parts of a soak share. */
export interface Stage {
  seed: number;
  telegram: TelegramStandIn;
  discord: DiscordStandIn;
  slack: SlackStandIn;
  conversations: Conversation[];
  nodes: BotNode[];
  /** Aborts when time is up, or the soak cannot go on. */
  signal: AbortSignal;
  giveUp(reason: unknown): void;
  violations: Violation[];
  /** How often each thing happened, under each heading of the report. */
  tallies: Map<string, Map<string, number>>;
  /** The kind of moment at which the next disruption is to come. */
  awaitedMoment?: Moment["kind"] | undefined;
  /** The node keeps waiting until this resolves, to `true` if it disrupted the node. */
  onMoment?: ((moment: Moment) => Promise<boolean>) | undefined;
}

export function tally({ tallies }: Stage, heading: string, what: string, times: number = 1): void {
  const counts = tallies.get(heading) ?? new Map<string, number>();
  tallies.set(heading, counts.set(what, (counts.get(what) ?? 0) + times));
}

/** Whether a part whose first request the soak lost still awaits its one resend. An outage could lose that too. */
export const isResendOwed = ({ conversations }: Stage): boolean =>
  conversations.some(({ owesResend }) => owesResend);

/** The conversation in which the message with this number was sent. */
export const conversationOf = (
  { conversations }: Stage,
  number: number | undefined,
): Conversation | undefined =>
  conversations.find(({ sent }) => sent.some((message) => message.number === number));

/** Resolves to whether `check` came true within `ms`. */
export async function within(
  ms: number,
  { signal }: Stage,
  check: () => boolean | Promise<boolean>,
): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!(await check())) {
    if (performance.now() > deadline) return false;
    await sleep(20, undefined, { signal });
  }
  return true;
}

export const conversationAt = (
  chat: ChatStandIn,
  kind: Pick<Conversation, "place" | "people" | "toolOnly">,
): Conversation => ({
  ...kind,
  id: conversationId({ platform: chat.platform, bot: chat.bot.id, ...kind.place }),
  chat,
  sent: [],
  reminders: new Map(),
  settledUpTo: 0,
  mayBeResending: false,
  owesResend: false,
});

/** A group in each delivery mode, and a direct chat. On Slack, the first talks in a thread. */
export function openConversations(chat: ChatStandIn): Conversation[] {
  const [ada, bob] = [chat.person("Ada"), chat.person("Bob")];
  const group = chat.group();
  const first = chat.platform === "slack" ? chat.thread(group) : group;
  return [
    { place: first, people: [ada, bob], toolOnly: false },
    { place: chat.group(), people: [ada, bob], toolOnly: true },
    { place: { chat: ada.id }, people: [ada], toolOnly: false },
  ].map((kind) => conversationAt(chat, kind));
}

/** How many crashes a turn may meet. This is the default, and the count of notices rests on it. */
export const ATTEMPTS = 5;

export function configOf(stage: Stage, database: string | undefined): RigConfig {
  const section = (chat: ChatStandIn): unknown => ({
    ...sectionFor(chat),
    // Any admin may steer a turn, so no message overtakes an earlier one of another person.
    admins: stage.conversations.find((it) => it.chat === chat)?.people.map(({ id }) => id),
    chats: stage.conversations
      .filter((conversation) => conversation.chat === chat)
      .map(({ place, toolOnly }) => ({
        id: place.chat,
        delivery: toolOnly ? "message_tool_only" : "automatic",
      })),
  });
  return {
    database,
    timeZone: "UTC",
    notices: NOTICES,
    // Two people write all of the messages, and a recap has to have room for a whole session.
    limits: { turnsPerMinute: 100_000, attempts: ATTEMPTS },
    // The soak's model checks each request for the whole session, and so cannot summarise one.
    session: { recapChars: 400_000, contextTokens: 10_000_000, recallChars: 0 },
    telegram: section(stage.telegram),
    discord: section(stage.discord),
    slack: section(stage.slack),
  };
}
