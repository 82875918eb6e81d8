import type { Desk } from "./desk.js";
import type { Reporter } from "./report.js";
import type { InputBlock, RunEvent } from "./run-events.js";
import type { CallOutcome, Failure, Usage } from "./run-outcome.js";
import type { Workplace, Workspaces } from "./workspaces.js";

export type * from "./run-events.js";
export type { CallOutcome, Failure, Usage, Workplace };

/** Runs the model. One conversation never has two runs at once. */
export interface Runner {
  /** For logs, such as `claude-cli`. */
  readonly provider: string;
  /** The operator's label for the account that sessions belong to. */
  readonly account: string;
  /** The model of a request that names none, where that is known. */
  readonly model?: string | undefined;
  /** The names that `/model` suggests. A chat may choose other names too. */
  readonly models?: readonly string[] | undefined;
  /** The levels that `/effort` accepts, in lower case. */
  readonly efforts?: readonly string[] | undefined;
  /** The names of the profiles that `/project` offers. */
  readonly profiles?: readonly string[] | undefined;
  /** Whether the runner sends `activity` events. Only then can a run be known to have done nothing yet. */
  readonly reportsActivity?: boolean | undefined;
  /** The agent's own tools cannot be limited, so each of its chats counts as one with a workspace. */
  readonly unconfined?: boolean | undefined;
  /** A run's cost may be missing from its usage, so a bot that has a spending cap refuses this runner. */
  readonly costUnknown?: boolean | undefined;
  /** The agent cannot compact a session on request, so it is never asked to unless somebody sends `/compact`. */
  readonly cannotCompact?: boolean | undefined;
  /** Present if the agent has a terminal program that can share a session with the chat. */
  readonly desk?: Desk | undefined;
  /** For `/diff` and `/undo`, in a profile with a workspace. `forget` erases its snapshots too. */
  readonly workspaces?: Workspaces | undefined;
  /** Rejects, with the remedy, if no run could succeed. `likely` lets the runner prepare for its first run. */
  start(options?: { likely?: Setup; report?: Reporter }): Promise<void>;
  /**
   * Never throws: the last event is always an `end`. Leaving the loop early stops the run. The runner
   * first ends every command that a killed process of this conversation left behind on this machine.
   */
  run(request: RunRequest): AsyncIterable<RunEvent>;
  /**
   * Asked before a session is resumed, so that the model can be told what the session has lost. Resolves to
   * nothing where that cannot be known, or while a warm process has the session in memory.
   */
  lastInput?(sessionId: string, signal: AbortSignal): Promise<LastInput | undefined>;
  /** Why no run can succeed at present, with the remedy. */
  health?(): string | undefined;
  /** Gives the text without this runner's keys and tokens. It is applied to tool calls before they are journalled. */
  redact?(text: string): string;
  /** Undefined if the runner has no profile of that name. */
  profile?(name: string): { hasWorkspace: boolean } | undefined;
  /** The instructions of the project that a person may call by name. */
  skills?(where: Workplace): Promise<readonly Skill[]>;
  /**
   * Reads a file for the model to send. Rejects, with a reason that the model can act on, unless it
   * is a regular file of at most `maxBytes` that really lies where this profile may read.
   */
  readFile?(where: Workplace, path: string, maxBytes: number): Promise<Uint8Array>;
  /**
   * Saves what somebody sent where the tools of a workspace can open it, and gives its path. It
   * overwrites nothing, and the same bytes, name and `message` get the same path. `message` is the
   * caller's key for the message that carried the file, by which `forget` can name it.
   */
  saveFile?(
    where: Workplace & { message?: string | undefined },
    name: string,
    data: Uint8Array,
  ): Promise<string>;
  /**
   * Waits on the work that a run's end named in `background`. `turn`: the runner has begun a turn of
   * its own, for a run to `adopt`. `done`: the work ended without one. `lost`: its process is gone,
   * as after a restart. It is never asked during a run, and `signal` ends only the waiting.
   */
  awaitBackground?(conversation: string, signal: AbortSignal): Promise<"turn" | "done" | "lost">;
  /** Ends the background work, which is then `lost`. The session stays. It is never called during a run. */
  endBackground?(conversation: string): Promise<void>;
  /**
   * Erases the conversation's sessions, notes and saved files, or `only` some of them. An erased session's
   * process ends, with its background work. It works without `start`.
   */
  forget(conversation: string, only?: ForgetOnly): Promise<void>;
  /**
   * Deletes the files of old sessions that have ended. It is called at the start and once a day,
   * and works without `start`. A recap stands in for a session that is resumed after that.
   */
  prune?(conversations: AsyncIterable<SessionUse>): Promise<void>;
  /** Ends every process. */
  close(): Promise<void>;
}

export interface SessionUse {
  conversation: string;
  /** Those of the sessions that the conversation's next turn would not go on with. */
  ended(sessionIds: readonly string[]): Promise<string[]>;
}

/** The part of a conversation to erase. Times are in epoch milliseconds. */
export interface ForgetOnly {
  /** A session whose first input came at or after this time may stay. */
  before: number;
  /** A session that was last written to before this time may stay. */
  from?: number | undefined;
  /** The messages whose saved files go. Absent: all files that were saved before `before` go. */
  messages?: readonly string[] | undefined;
  /** The notes that the model has changed since this time go too. Absent: all notes stay. */
  notesFrom?: number | undefined;
}

export interface Skill {
  name: string;
  /** One line, which may be empty. */
  description: string;
  /** The text for the model, with the words that followed the name filled in. */
  instructions(argument: string): string;
}

/** The newest input that a resumed session would have, with all that came before it. */
export interface LastInput {
  /** When the runner passed it on, in epoch milliseconds by this machine's clock. */
  at: number;
  /** Whether the session also has all that the model wrote in that run. */
  answered: boolean;
}

export interface Setup {
  systemPrompt: string;
  tools: readonly Tool[];
  /** Absent: the runner's own default, whatever the session used before. */
  model?: string | undefined;
  /** One of the runner's `efforts`. Absent, or any other value: the model's own default. */
  effort?: string | undefined;
  /** Whether `draft` events are wanted. */
  drafts?: boolean | undefined;
  /** Whether `activity` and `compacting` events are wanted. */
  activity?: boolean | undefined;
  /** Whether `question`, `plan`, `tasks` and `usage` events are wanted, and background work. */
  agent?: boolean | undefined;
  /** Whether `call` and `call-ended` events are wanted. */
  calls?: boolean | undefined;
  /** Whether `step` events are wanted. */
  steering?: boolean | undefined;
  /** Absent: the runner's own settings. */
  profile?: string | undefined;
  /** The conversation has a working folder that lasts, in which the model reads and writes unasked. */
  notes?: boolean | undefined;
  /** Absent: the profile's own. */
  mode?: PermissionMode | undefined;
  /** The `rules` of `permission` events that were allowed for good, and have not been revoked. */
  rules?: readonly string[] | undefined;
  /** The chat's IANA time zone, so that a date which the agent adds by itself agrees with ours. */
  timeZone?: string | undefined;
}

export type PermissionMode = "ask" | "acceptEdits" | "plan";

export interface Tool {
  name: string;
  description: string;
  inputSchema: Readonly<Record<string, unknown>>;
}

export interface RunRequest extends Setup {
  conversation: string;
  /** The session to resume. Absent: a new one. */
  sessionId?: string | undefined;
  /** One user message, or a request to compact the session. */
  input: readonly InputBlock[] | "compact";
  /** Give the events of the turn that the runner began by itself. Use `input` only if there is none. */
  adopt?: boolean | undefined;
  /** The runner awaits this just before the model gets `input`. The callback may abort `signal`. */
  beforeInput?: (() => Promise<void>) | undefined;
  /** Stops the run, also one that still waits for a process. */
  signal?: AbortSignal | undefined;
}
