// What passes between a runner and its caller during one run.

import type { CallOutcome, Failure, Usage } from "./run-outcome.js";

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
      /** The agent's own error text, without tokens. It may quote the talk, so it is never logged. */
      detail: string;
      /** The cause for the log, such as a status. It must quote nothing that has seen the talk. */
      summary?: string | undefined;
      /** When a limit lifts, in epoch milliseconds. */
      resetsAt?: number | undefined;
    }
);
