import type { Address } from "../../chat/address.js";
import type { Part } from "../../ports/channel.js";
import type { Stopping } from "./step.js";

/** The least that a decision needs besides the journal: the time, and the settings in force. */
export interface Moment<Policy> {
  now: number;
  policy: Policy;
}

/** What the worker knows of its surroundings. A feature picks the fields that it needs. */
export interface Environment {
  address: Address;
  /** Names the disk that this worker's sessions are on. */
  machine: string;
  /** Names this process. */
  instance: string;
  /** The process is shutting down: it finishes what is under way, and starts no run. */
  draining: boolean;
  /** The entries up to this `seq` were in the journal when this worker began. */
  inheritedUpTo: number;

  /** The runner's name, and the operator's label for its account. */
  runner: string;
  account: string;
  /** The model that the runner uses when a request names none. */
  defaultModel: string | undefined;
  /** Whether the runner can compact a session on request. */
  canCompact: boolean;
  /** The names of the hooks that hear of ended sessions. */
  hooks: readonly string[];

  /** Whether the channel can be given the same part twice without showing it twice. */
  idempotent: boolean;
  /** The largest file that the channel takes, or nothing if it takes no files. */
  maxFileBytes: number | undefined;
  /** How to type a command on this platform, if that needs saying. */
  commandHint?: string | undefined;
  /** Whether the channel can delete one of the bot's posts. */
  canRemove: boolean;
  /** The least time between two edits of one post in this chat, if the channel states it. */
  editIntervalMs?: number | undefined;
  /**
   * Splits Markdown into the channel's parts, or gives `undefined` if the channel's renderer
   * throws.
   */
  render(markdown: string): Part[] | undefined;
  /** When the bot's latest successful send began, in any conversation on this machine. */
  lastSentAt: number | undefined;
  /** Since when the channel has been connected. This is absent while no message can arrive. */
  hearingSince: number | undefined;

  /** The state of this worker's run. After a crash it is `none`, whatever the journal says. */
  run: "none" | "running" | Stopping;
  /** The run is known to have called no tool yet. */
  runIsIdle: boolean;
  /** A send or an edit is under way. */
  sending: boolean;
  /** When each hook that is running now began. */
  hooksStartedAt: ReadonlyMap<string, number>;
  /** The actions of the other effects that are under way. */
  busy: ReadonlySet<string>;
}
