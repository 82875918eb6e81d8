import type { Entry as StoredEntry } from "@turnkeeper/core";
import {
  type Address,
  type Bot,
  type Channel,
  conversationId,
  type Hook,
  type Place,
  type Reporter,
  type Runner,
  type Sender,
  type Store,
} from "@turnkeeper/core";
import {
  type AccessState,
  type BotPolicy,
  describeError,
  type FloodCounter,
  listedPolicy,
  type NewEntry,
  type Policy,
  peopleLists,
  type Situation,
  type State,
  type ToolScope,
} from "@turnkeeper/core/internal";
import type { Vitals } from "./admin/health.js";
import type { Run } from "./effects/run/run.js";
import type { Knowledge } from "./knowledge/index.js";
import type { BeforeSend, Transcribe, TurnContext } from "./options.js";
import type { Runners } from "./runners.js";
import type { FileSlots } from "./store/files.js";
import type { SharedJournal } from "./store/shared-journal.js";
import type { OfferedTool } from "./user-tools.js";
import type { Journal } from "./worker/journal.js";
import type { Spending } from "./worker/spending.js";

/** What all conversations share. */
export interface Services {
  runners: Runners;
  store: Store;
  hooks: readonly Hook[];
  tools: readonly OfferedTool[];
  transcribe: Transcribe | undefined;
  context: TurnContext | undefined;
  beforeSend: BeforeSend | undefined;
  /** `reconfigure` changes this object in place, so every holder sees the new settings. */
  policy: BotPolicy;
  instance: string;
  /** Every channel that has been attached, whether or not it has logged in. */
  channels: Set<Channel>;
  /** The bots that are logged in, by `channelId`. */
  bots: Map<string, BotScope>;
  /** For each conversation, a promise that settles when its run on this machine is over. */
  runs: Map<string, Promise<unknown>>;
  /** Erasures run one at a time. `last` settles when the latest one has finished. */
  erasing: { last: Promise<unknown> };
  fileSlots: FileSlots;
  spending: Spending;
  knowledge: Knowledge;
  report: Reporter;
  vitals: Vitals;
  /** Aborts when shutdown begins. Nothing new starts after that. */
  closing: AbortSignal;
  /** Aborts when shutdown has waited long enough. The remaining runs are then stopped. */
  halted: AbortSignal;
}

/** What the conversations of one bot share. */
export interface BotScope extends Services {
  channel: Channel;
  bot: Bot;
  access: SharedJournal<AccessState>;
  flood: FloodCounter;
  /** For each conversation that has an open question, the people whose turn asked it. */
  asking: Map<string, readonly Sender[]>;
  /** When the latest send that succeeded began. */
  lastSentAt?: number | undefined;
  hearingSince?: number | undefined;
}

/** The effects that a conversation's worker has under way. None of them outlives the worker. */
export interface Active {
  /** The action of each effect that has started and whose outcome is not yet journalled. */
  actions: Set<string>;
  run?: Run | undefined;
  /** `ended` resolves once the outcome is journalled. No run may overlap a compaction. */
  compaction?: { ended: Promise<unknown>; stop(): void } | undefined;
  hooksStartedAt: Map<string, number>;
  /** Ends the wait for background work, which must not overlap a run. */
  backgroundWatch?: AbortController | undefined;
}

/** A conversation while this process holds it. */
export interface Conversation {
  scope: BotScope;
  id: string;
  address: Address;
  journal: Journal;
  /** The runner of the chat's `agent`. It does not change during a run. */
  readonly runner: Runner;
  /** Aborts when the hold is lost, or shutdown has waited long enough. */
  abandoned: AbortSignal;
  situation(): Situation;
  commit: ToolScope<State, Situation>["commit"];
  /** Blanks what the model may not read of this conversation's entries. */
  forModel<E extends StoredEntry>(entries: E[]): E[];
  active: Active;
  /** Makes the loop decide again, after a change that is not in the journal. */
  wake(): void;
  /**
   * Applies `beforeSend` to the entries and appends them. Call it only inside `journal.exclusive`.
   */
  append(entries: readonly NewEntry[]): Promise<NewEntry[]>;
}

/** How long another machine's change of access may go unnoticed. */
export const ACCESS_FRESH_MS = 1000;

export const conversationAt = ({ channel, bot }: BotScope, { chat, thread }: Place): string =>
  conversationId({ platform: channel.platform, bot: bot.id, chat, thread });

export const accessLists = ({ channel, access }: BotScope): Pick<Policy, "admins" | "blocked"> =>
  peopleLists({ channel, access: access.value });

/** The settings in force in a place, or `undefined` if the place is not listed. */
export function policyAt(scope: BotScope, place: Place): Policy | undefined {
  const { channel, runners, policy, access, report } = scope;
  try {
    return listedPolicy(policy, place, { channel, runnerOf: runners.of, access: access.value });
  } catch (error) {
    const message = `the channel's settings failed, so chat ${place.chat} counts as not listed: ${describeError(error)}`;
    report({ level: "error", event: "chats-failed", message });
    return undefined;
  }
}
