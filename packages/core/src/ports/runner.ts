import type { Desk } from "./desk.js";
import type { Reporter } from "./report.js";
import type { Failure, Usage } from "./run-outcome.js";
import type { Workspaces } from "./workspaces.js";

export type { Failure, Usage };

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

export interface Workplace {
  conversation: string;
  notes?: boolean | undefined;
  profile?: string | undefined;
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

export type InputBlock =
  { type: "text"; text: string } | { type: "image" | "pdf"; mimeType: string; data: Uint8Array };

export type RunEvent =
  /** All of the text block that is being written, so far. */
  | { type: "draft"; text: string }
  /** A finished block of the model's own text: never thinking, and never the runner's error text. */
  | { type: "text"; text: string }
  /** The model calls a tool of the runner's own, whether or not that needs permission. */
  | {
      type: "activity";
      tool: string;
      input: unknown;
      /** A few words for the status post, such as `Reading notes.md`. They hold no secret. */
      step?: string | undefined;
    }
  /** The agent has begun to summarise its session in the middle of the run, or is `done` with that. */
  | { type: "compacting"; done: boolean }
  /** A call of one of the request's `tools`. The run waits for `respond`. */
  | { type: "tool"; name: string; input: unknown; respond(result: ToolResult): void }
  /**
   * A call of the runner's own tool or of an MCP tool, but not of the request's `tools`. It comes before
   * the permission check. The tool runs only after `respond` without a refusal.
   */
  | {
      type: "call";
      /** No other call of the conversation has this id. */
      id: string;
      tool: string;
      /** Leaves out a caption that the model wrote for the call, as `view` does. */
      input: unknown;
      /** The call is known to change nothing. */
      readOnly: boolean;
      view?: CallView | undefined;
      /** The agent does not wait for `respond`, so the call is recorded and nobody is asked about a repeat. */
      unheld?: boolean | undefined;
      /** The id of the subagent that makes the call. */
      subagent?: string | undefined;
      /** The model gets `refusal` as the call's error. */
      respond(refusal?: string): void;
    }
  /**
   * The end of a `call`, which may have come in an earlier run if background work made it. A call that is
   * cut off by a stop or a crash may get none, and one that was interrupted or lost its server is `unknown`.
   * The model's next step waits for `respond`.
   */
  | { type: "call-ended"; id: string; outcome: CallOutcome; result: string; respond(): void }
  /**
   * The model is about to be called with a batch of tool results. The run waits for `respond`, and the model
   * gets `input` with those results, as a user's message.
   */
  | { type: "step"; respond(input?: readonly InputBlock[]): void }
  /** A call of an operator's tool that needs permission. The run waits for `respond`. */
  | {
      type: "permission";
      /** The `id` of the `call` event that this permission is for. */
      call?: string | undefined;
      tool: string;
      input: unknown;
      /** The rules that would let such calls through from now on, such as `Bash(git push *)`. */
      rules?: readonly string[] | undefined;
      /** How to show the call to the person who decides. Absent: `input` is shown as JSON. */
      view?: CallView | undefined;
      /** One of the request's `rules` covers the call, so people are asked only if it is a repeat. */
      granted?: boolean | undefined;
      /** A yes cannot be kept to this one call: it grants `rules` until they are revoked. */
      lasting?: boolean | undefined;
      respond(allow: boolean, how?: { always?: boolean; reason?: string | undefined }): void;
    }
  /** The run waits for `respond`: labels joined by ", ", typed words, or nothing if nobody answered. */
  | {
      type: "question";
      text: string;
      choices: readonly { label: string; description?: string | undefined }[];
      multiple: boolean;
      respond(answer: string | undefined): void;
    }
  /** The run waits for `respond`. Approval ends planning: the profile's own mode follows, or `ask`. */
  | { type: "plan"; text: string; respond(approved: boolean, feedback?: string): void }
  /** The model's whole task list, whenever it changes. */
  | { type: "tasks"; tasks: readonly Task[] }
  /** What the run has used so far, after a model call that is not its last. */
  | { type: "usage"; usage: Usage }
  | RunEnd;

/** `denied`: the tool did not run, because the call was refused or did not get permission. */
export type CallOutcome = "done" | "failed" | "denied" | "unknown";

/** A call, in terms that do not depend on the runner. */
export type CallView = {
  /** The rest of the call's input. Whoever decides must see it too. */
  options?: Readonly<Record<string, unknown>> | undefined;
} & (
  | { kind: "command"; command: string }
  /** The text `before` becomes `after`. Each is a whole file or a passage, and may be empty. */
  | { kind: "change"; path: string; before: string; after: string }
  | { kind: "network"; host: string }
);

export interface Task {
  title: string;
  status: "pending" | "running" | "done";
}

export interface ToolResult {
  text: string;
  /** Pictures that the model sees after the text. */
  images?: readonly { mimeType: string; data: Uint8Array }[] | undefined;
  isError?: boolean;
  /** End the run without calling the model again. */
  endsRun?: boolean;
}

export type RunEnd = {
  type: "end";
  /** Present only when this session is known to have kept the run's input. */
  sessionId?: string | undefined;
  usage?: Usage | undefined;
  /** The session was summarised during this run. */
  compacted?: boolean | undefined;
  /** Describes each piece of work that goes on after the run, or whose turn is yet to be adopted. */
  background?: readonly string[] | undefined;
} & (
  | { outcome: "completed" /** All text of the last message; it may be empty. */; text: string }
  | { outcome: "stopped" }
  | {
      outcome: "failed";
      failure: Failure;
      /** The agent's own error text, without tokens. It is only for the log. */
      detail: string;
      /** When a limit lifts, in epoch milliseconds. */
      resetsAt?: number | undefined;
    }
);
