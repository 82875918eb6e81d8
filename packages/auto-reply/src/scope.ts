import type { Address, Bot, Channel, Hook, Place, Reporter, Runner, Store } from "@turnkeeper/core";
import {
  type BotPolicy,
  type FloodCounter,
  type Policy,
  policyFor,
  type Situation,
  type ToolRow,
} from "@turnkeeper/core/internal";
import type { Journal } from "./journal.js";
import type { Transcribe } from "./options.js";

/** What all conversations share. */
export interface Services {
  runner: Runner;
  store: Store;
  hooks: readonly Hook[];
  tools: readonly ToolRow[];
  transcribe: Transcribe | undefined;
  policy: BotPolicy;
  report: Reporter;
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
}

/** A conversation while this process holds it. */
export interface Conversation {
  scope: BotScope;
  id: string;
  address: Address;
  journal: Journal;
  situation(): Situation;
}

/** The choices in force in a place, or nothing if it is not listed. */
export function policyAt({ channel, policy }: BotScope, place: Place): Policy | undefined {
  const settings = channel.settings(place);
  return settings && policyFor(policy, settings, channel.admins);
}
