import { randomUUID } from "node:crypto";
import {
  describeError,
  type Failure,
  type RunEnd,
  type RunEvent,
  type Runner,
  type RunRequest,
  type Task,
  type ToolResult,
  type Usage,
} from "@turnkeeper/core/adapter";
import { createWatch } from "../watch.js";
import { createBackground } from "./background.js";
import { memoryFiles } from "./files.js";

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

/** A run, as its script sees it. Once the run has ended, whatever the script awaits here rejects. */
export interface ScriptedRun extends Omit<ScriptedRequest, "activity"> {
  /** Aborts when the run has ended, for whatever reason. */
  signal: AbortSignal;
  /** Writes a finished block of text. */
  write(text: string): void;
  /** Shows all of an unfinished block, if the request wants drafts. */
  draft(text: string): void;
  /** Tells of a call of the runner's own tool, if the request wants activity. */
  activity(tool: string, input?: unknown): void;
  /** Calls one of the request's tools. A result with `endsRun` ends the run instead. */
  call(name: string, input?: unknown): Promise<ToolResult>;
  /** Asks for permission to use a tool. */
  ask(tool: string, input?: unknown): Promise<boolean>;
  /** As `ask`, with the rules that **Always allow** would add, and the whole answer. */
  permission(
    tool: string,
    input?: unknown,
    rules?: readonly string[],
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

export interface ScriptedRunnerOptions {
  profiles?: Record<string, { hasWorkspace: boolean }>;
  /** The contents that `files` starts with, by path. */
  files?: Record<string, string | Uint8Array>;
}

type Capabilities = "profile" | "readFile" | "saveFile" | "awaitBackground" | "endBackground";

export interface ScriptedRunner
  extends Omit<Runner, Capabilities>,
    Required<Pick<Runner, Capabilities>> {
  /** Every request so far, oldest first. */
  readonly requests: readonly ScriptedRequest[];
  /** The sessions by id. They outlive `close`. Delete one to lose it. */
  readonly sessions: Map<string, SessionLine[]>;
  /** What `readFile` reads, by path, in any profile. `saveFile` adds to it under `inbox/`. */
  readonly files: Map<string, string | Uint8Array>;
  /** Every call of `forget`, oldest first. */
  readonly forgotten: readonly { conversation: string; before?: number }[];
  /**
   * Ends the background work of one conversation, or of all. With `turn` the runner begins a turn of
   * its own, which that script plays. `close` loses the work instead.
   */
  finishBackground(turn?: RunScript, conversation?: string): void;
}

function textOf(input: RunRequest["input"]): string {
  if (input === "compact") return "/compact";
  return input.map((block) => (block.type === "text" ? block.text : `[${block.type}]`)).join("\n");
}

/** Gives one run of `script` as events. `stop` ends it early. */
async function* play(
  script: RunScript,
  request: ScriptedRequest,
  session: { id: string; lines: SessionLine[] },
  stop: AbortSignal,
): AsyncGenerator<RunEvent> {
  const events: RunEvent[] = [];
  const watch = createWatch();
  const over = new AbortController();
  const ended = new Promise<never>((_, reject) => {
    over.signal.addEventListener("abort", () => reject(new Error("The run has ended.")));
  });
  ended.catch(() => {});
  let lastMessage: string[] = [];

  function emit(event: RunEvent): void {
    if (over.signal.aborted) return;
    events.push(event);
    watch.changed();
  }

  function write(text: string): void {
    if (over.signal.aborted) return;
    lastMessage.push(text);
    session.lines.push({ role: "assistant", text });
    emit({ type: "text", text });
  }

  function end(how: ScriptedEnd): void {
    if (over.signal.aborted) return;
    const base = { type: "end", sessionId: session.id } as const;
    if (how.outcome === "completed") {
      if (how.text) write(how.text);
      emit({ ...base, ...how, text: lastMessage.join("\n\n") });
    } else if (how.outcome === "stopped") emit({ ...base, ...how });
    else if (how.failure === "refusal") {
      session.lines.length = request.history.length;
      emit({ type: "end", detail: "", ...how });
    } else emit({ ...base, detail: "", ...how });
    over.abort();
  }

  function untilAnswered<T>(start: (resolve: (value: T) => void) => void): Promise<T> {
    const answer = Promise.race([ended, new Promise<T>(start)]);
    // The script may have left it unawaited.
    answer.catch(() => {});
    return answer;
  }

  /** A call of any tool ends the model's message. */
  function useTool(event?: RunEvent): void {
    lastMessage = [];
    if (event) emit(event);
  }

  const run: ScriptedRun = {
    ...request,
    signal: over.signal,
    write,
    draft: (text) => (request.drafts ? emit({ type: "draft", text }) : undefined),
    activity: (tool, input = {}) =>
      useTool(request.activity ? { type: "activity", tool, input } : undefined),
    call: (name, input = {}) =>
      untilAnswered((resolve) => {
        const respond = (result: ToolResult): void =>
          result.endsRun ? end({ outcome: "completed" }) : resolve(result);
        useTool({ type: "tool", name, input, respond });
      }),
    ask: (tool, input = {}) =>
      untilAnswered((respond) => useTool({ type: "permission", tool, input, respond })),
    permission: (tool, input = {}, rules) =>
      untilAnswered((resolve) =>
        useTool({
          type: "permission",
          tool,
          input,
          rules,
          respond: (allowed, { always = false, reason } = {}) =>
            resolve({ allowed, always, reason }),
        }),
      ),
    question: (text, given, { multiple = false } = {}) =>
      untilAnswered((respond) => {
        if (!request.agent) return respond(undefined);
        const choices = given.map((one) => (typeof one === "string" ? { label: one } : one));
        useTool({ type: "question", text, choices, multiple, respond });
      }),
    plan: (text) =>
      untilAnswered((resolve) => {
        const respond = (approved: boolean, feedback?: string): void =>
          resolve({ approved, feedback });
        if (request.agent) useTool({ type: "plan", text, respond });
        else respond(false);
      }),
    tasks: (tasks) => useTool(request.agent ? { type: "tasks", tasks } : undefined),
    usage: (usage) => (request.agent ? emit({ type: "usage", usage }) : undefined),
    wait: (ms) =>
      untilAnswered((resolve) => {
        if (ms === undefined || over.signal.aborted) return;
        const timer = setTimeout(resolve, ms);
        ended.catch(() => clearTimeout(timer));
      }),
  };

  const onStop = (): void => end({ outcome: "stopped" });
  stop.addEventListener("abort", onStop);
  session.lines.push({ role: "user", text: request.input });
  (async () => script(run))().then(
    (answer) =>
      end(typeof answer === "object" ? answer : { outcome: "completed", text: answer ?? "" }),
    (error: unknown) =>
      end({ outcome: "failed", failure: "crashed", detail: describeError(error) }),
  );
  try {
    for (;;) {
      const event = await watch.until(() => events.shift());
      yield event;
      if (event.type === "end") return;
    }
  } finally {
    stop.removeEventListener("abort", onStop);
    over.abort();
  }
}

/** A runner with no process and no model: `script` decides what each run does. */
export function scriptedRunner(
  script: RunScript,
  options: ScriptedRunnerOptions = {},
): ScriptedRunner {
  const requests: ScriptedRequest[] = [];
  const sessions = new Map<string, SessionLine[]>();
  const origins = new Map<string, { conversation: string; at: number }>();
  const forgotten: { conversation: string; before?: number }[] = [];
  const profiles = new Map(Object.entries(options.profiles ?? {}));
  const files = new Map(Object.entries(options.files ?? {}));
  const background = createBackground<RunScript>();
  const running = new Set<AbortController>();

  async function* run(given: RunRequest): AsyncGenerator<RunEvent> {
    await given.beforeInput?.();
    if (given.signal?.aborted) return yield { type: "end", outcome: "stopped" };
    const id = given.sessionId ?? randomUUID();
    const lines = given.sessionId === undefined ? [] : sessions.get(id);
    const history = [...(lines ?? [])];
    const { conversation } = given;
    const ownTurn = given.adopt ? background.adopt(conversation) : undefined;
    const input = ownTurn ? "[background]" : textOf(given.input);
    const request = { ...given, input, blocks: given.input, history };
    requests.push(request);
    if (!lines) return yield missing(id);
    sessions.set(id, lines);
    if (!origins.has(id)) origins.set(id, { conversation, at: Date.now() });

    const stop = new AbortController();
    const onAbort = (): void => stop.abort();
    given.signal?.addEventListener("abort", onAbort);
    running.add(stop);
    try {
      for await (const event of play(ownTurn ?? script, request, { id, lines }, stop.signal)) {
        if (event.type === "end") {
          const { background: named, ...end } = event;
          const work = given.agent ? background.afterRun(conversation, named) : [];
          yield work.length > 0 ? { ...end, background: work } : end;
        } else yield event;
      }
    } finally {
      running.delete(stop);
      given.signal?.removeEventListener("abort", onAbort);
    }
  }

  return {
    provider: "scripted",
    account: "default",
    reportsActivity: true,
    requests,
    sessions,
    files,
    forgotten,
    run,
    ...memoryFiles(files),
    profile: (name) => profiles.get(name),
    awaitBackground: background.wait,
    endBackground: async (conversation) => background.lose(conversation),
    finishBackground: background.finish,
    async start(): Promise<void> {},
    async forget(conversation, only): Promise<void> {
      forgotten.push({ conversation, ...only });
      for (const [id, origin] of origins) {
        if (origin.conversation !== conversation || (only && origin.at >= only.before)) continue;
        if (sessions.delete(id)) background.lose(conversation);
      }
    },
    async close(): Promise<void> {
      for (const stop of running) stop.abort();
      background.lose();
    },
  };
}

function missing(id: string): RunEnd {
  return { type: "end", outcome: "failed", failure: "session-missing", detail: `No session ${id}` };
}
