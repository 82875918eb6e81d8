// What a `scriptedRunner`'s script is given, and what it returns.

import type {
  CallOutcome,
  CallView,
  Failure,
  RunEvent,
  RunRequest,
  Task,
  ToolResult,
  Usage,
} from "@turnkeeper/core/adapter";

export interface SessionLine {
  role: "user" | "assistant";
  text: string;
}

export interface ScriptedRequest extends Omit<RunRequest, "input"> {
  /**
   * The input as text, with `[image]` or `[pdf]` for a file. It is `/compact` for a compaction, and
   * `[background]` for a turn that the runner began.
   */
  input: string;
  /** The input as the runner got it. */
  blocks: RunRequest["input"];
  /** What the session held before this run. */
  history: readonly SessionLine[];
}

/** How a call of the runner's own tool goes. */
export interface ScriptedCall {
  /** What the tool does. A string that it returns is the call's result, and a throw fails the call. */
  effect?: () => unknown;
  /** Default: a random id. */
  id?: string;
  readOnly?: boolean;
  view?: CallView;
  /** The id of the subagent that makes the call. */
  subagent?: string;
  /** The call needs permission. A list gives the rules that **Always allow** would add. */
  permission?: boolean | readonly string[];
  /** The run hangs until it is stopped, before or after the effect. The call gets no end. */
  hang?: "before" | "after";
  /** The run crashes, before or after the effect. The call gets no end. */
  crash?: "before" | "after";
}

export interface ScriptedCallEnd {
  outcome: CallOutcome;
  /** What the model would read: the tool's result, its error, or why it was denied. */
  result: string;
}

/** A run, as its script sees it. Once the run has ended, whatever the script awaits here rejects. */
export interface ScriptedRun extends Omit<ScriptedRequest, "activity"> {
  /** Aborts when the run has ended, for whatever reason. */
  signal: AbortSignal;
  /** Writes a finished block of text. */
  write(text: string): void;
  /** Shows all of an unfinished block, if the request wants drafts. */
  draft(text: string): void;
  /** Tells of a call of the runner's own tool, if the request wants activity. */
  activity(tool: string, input?: unknown, step?: string): void;
  /** Calls one of the request's tools. A result with `endsRun` ends the run instead. */
  call(name: string, input?: unknown): Promise<ToolResult>;
  /** Calls a tool of the runner's own, with `call` and `call-ended` events if the request wants them. */
  perform(tool: string, input?: unknown, how?: ScriptedCall): Promise<ScriptedCallEnd>;
  /** Goes on to the next model call. Resolves to the steering input, if any, which joins the session. */
  step(): Promise<string | undefined>;
  /** Asks for permission to use a tool. */
  ask(tool: string, input?: unknown): Promise<boolean>;
  /** As `ask`, with the rules that **Always allow** would add, and the whole answer. */
  permission(
    tool: string,
    input?: unknown,
    rules?: readonly string[],
    details?: Pick<Extract<RunEvent, { type: "permission" }>, "view" | "lasting" | "call">,
  ): Promise<{ allowed: boolean; always: boolean; reason: string | undefined }>;
  /** Resolves to labels joined by ", ", to typed words, or to nothing if nobody answered. */
  question(
    text: string,
    choices: readonly (string | { label: string; description?: string })[],
    options?: { multiple?: boolean },
  ): Promise<string | undefined>;
  /** Proposes a plan. */
  plan(text: string): Promise<{ approved: boolean; feedback: string | undefined }>;
  /** Gives the whole task list. */
  tasks(tasks: readonly Task[]): void;
  /** Tells that the agent has begun to compact its session, or is `done`, if the request wants activity. */
  compacting(done: boolean): void;
  /** Tells what the run has used so far. */
  usage(usage: Usage): void;
  /** Waits for `ms`, or without it until the run is stopped. */
  wait(ms?: number): Promise<void>;
}

export type ScriptedEnd = {
  usage?: Usage;
  /** `undefined` says that the session is not known to have kept the input. */
  sessionId?: string | undefined;
  compacted?: boolean;
  /** Describes work that goes on. Later ends name it too, until `finishBackground`. */
  background?: readonly string[];
} & (
  | { outcome: "completed"; text?: string }
  | { outcome: "stopped" }
  | { outcome: "failed"; failure: Failure; detail?: string; resetsAt?: number }
);

type Answer = string | ScriptedEnd | undefined;

/** Plays the model for one run. A string is its last text, and a throw is a crash. */
// biome-ignore lint/suspicious/noConfusingVoidType: a script need not have a return statement
export type RunScript = (run: ScriptedRun) => Answer | void | Promise<Answer | void>;
