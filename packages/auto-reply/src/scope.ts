import type {
  Address,
  Bot,
  Channel,
  Hook,
  NewEntry,
  Place,
  Reporter,
  Runner,
  Sender,
  Store,
} from "@turnkeeper/core";
import {
  type BotPolicy,
  describeError,
  type FloodCounter,
  type Policy,
  policyFor,
  type Situation,
  type ToolRow,
  type ToolScope,
} from "@turnkeeper/core/internal";
import type { Vitals } from "./health.js";
import type { Journal } from "./journal.js";
import type { BeforeSend, Transcribe, TurnContext } from "./options.js";

/** What all conversations share. */
export interface Services {
  runner: Runner;
  store: Store;
  hooks: readonly Hook[];
  tools: readonly ToolRow[];
  transcribe: Transcribe | undefined;
  context: TurnContext | undefined;
  beforeSend: BeforeSend | undefined;
  policy: BotPolicy;
  report: Reporter;
  vitals: Vitals;
  /** Aborts when shutdown begins: nothing new starts. */
  closing: AbortSignal;
  /** Aborts when shutdown has waited long enough: runs are stopped. */
  halted: AbortSignal;
}

/** What the conversations of one bot share. */
export interface BotScope extends Services {
  channel: Channel;
  bot: Bot;
  flood: FloodCounter;
  /** For each conversation that has an open question, whose turn it is. */
  asking: Map<string, readonly Sender[]>;
  /** When the latest send that succeeded began. */
  lastSentAt?: number | undefined;
  hearingSince?: number | undefined;
}

/** A conversation while this process holds it. */
export interface Conversation {
  scope: BotScope;
  id: string;
  address: Address;
  journal: Journal;
  /** Aborts when the hold is lost, or shutdown has waited long enough. */
  abandoned: AbortSignal;
  situation(): Situation;
  commit: ToolScope["commit"];
  /** Appends decided entries, after `beforeSend`. Only inside `journal.exclusive`. */
  append(entries: readonly NewEntry[]): Promise<NewEntry[]>;
}

/** The choices in force in a place, or nothing if it is not listed. */
export function policyAt({ channel, policy, report }: BotScope, place: Place): Policy | undefined {
  try {
    const settings = channel.settings(place);
    return settings && policyFor(policy, settings, channel.admins);
  } catch (error) {
    const message = `the channel's settings failed, so chat ${place.chat} counts as not listed: ${describeError(error)}`;
    report({ level: "error", event: "chats-failed", message });
    return undefined;
  }
}
