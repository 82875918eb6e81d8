import type { InputUsage } from "./prompt-cache.js";

/** The tokens of one answered request, as the API's `usage` names them. */
export type ModelUsage = InputUsage & { output_tokens: number };

/** A scripted Messages API on loopback. */
export interface ModelStandIn {
  readonly url: string;
  /** The made-up key that the stand-in accepts. */
  readonly apiKey: string;
  /** Every request so far, unless the stand-in was started with `keepRequests: false`. */
  readonly requests: readonly ModelRequest[];
  /** Accepts one more made-up credential, as an API key or as an OAuth token. */
  accept(credential: string): void;
  /** Why the stand-in refused each request that never reached the script. */
  readonly refusals: readonly string[];
  /** Replaces the script. */
  script(next: Script): void;
  /** Resolves to the first truthy result of `check`, which runs now and after every request. */
  until<T>(check: () => T | undefined | false): Promise<T>;
  close(): Promise<void>;
}

export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export interface ModelRequest {
  model: string;
  /** The CLI session that asks. */
  sessionId: string;
  system: string;
  /** The key or token that the request came with. */
  credential: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The user and assistant messages, each flattened to its text, tool calls and tool results. */
  messages: { role: "user" | "assistant"; text: string }[];
  /** All of `messages` as one text. */
  history: string;
  /** The user's text since the last assistant message; empty when only tool results came. */
  input: string;
  /** The tool results since the last assistant message. */
  toolResults: string[];
  /** The media type of each image and document in the request. */
  media: string[];
  /** Whether the CLI is compacting the session. It wants the answer inside `<summary>` tags. */
  compacting: boolean;
  /** The body as it arrived. */
  body: string;
  /** Aborts when the CLI hangs up. */
  signal: AbortSignal;
}

/** A string is one block of text. */
export type ModelReply =
  | string
  | readonly ModelBlock[]
  | { status: number; type: string; message: string; headers?: Record<string, string> }
  /** `stall` opens the stream and goes quiet. `refuse` is the model's own refusal. `drop` closes the connection without an answer. */
  | { fault: "stall" | "refuse" | "drop" };

export type ModelBlock =
  /** An iterable is streamed piece by piece. */
  | { text: string | AsyncIterable<string> }
  | { thinking: string | AsyncIterable<string> }
  /** A call of the `message` tool. */
  | { send: string; final?: boolean }
  /** A call of any tool, by its full name. */
  | { tool: string; input: unknown };
