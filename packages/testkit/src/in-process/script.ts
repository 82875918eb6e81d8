import { randomUUID } from "node:crypto";
import {
  type CallOutcome,
  type CallView,
  describeError,
  type Failure,
  type RunEvent,
  type RunRequest,
  type Task,
  type ToolResult,
  type Usage,
} from "@turnkeeper/core/adapter";
import { createWatch } from "../watch.js";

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

export function textOf(input: RunRequest["input"]): string {
  if (input === "compact") return "/compact";
  return input.map((block) => (block.type === "text" ? block.text : `[${block.type}]`)).join("\n");
}

/** Gives one run of `script` as events. `stop` ends it early. */
export async function* play(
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

  function untilAnswered<T>(start: (resolve: (value: T | Promise<T>) => void) => void): Promise<T> {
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

  async function perform(
    tool: string,
    input: unknown,
    how: ScriptedCall,
  ): Promise<ScriptedCallEnd> {
    const { id = randomUUID(), readOnly = false, view, subagent } = how;
    const refusal = await untilAnswered<string | undefined>((respond) => {
      if (!request.calls) return respond(undefined);
      emit({ type: "call", id, tool, input, readOnly, view, subagent, respond });
    });
    useTool();
    const denial = refusal ?? (await checkPermission(id, tool, input, how));
    const callEnd: ScriptedCallEnd =
      denial === undefined ? await runTool(how) : { outcome: "denied", result: denial };
    await untilAnswered<void>((respond) =>
      request.calls ? emit({ type: "call-ended", id, ...callEnd, respond }) : respond(),
    );
    return callEnd;
  }

  /** Resolves to the reason for a denial, or to nothing if the call may run. */
  async function checkPermission(
    id: string,
    tool: string,
    input: unknown,
    { permission, view }: ScriptedCall,
  ): Promise<string | undefined> {
    if (!permission) return undefined;
    const rules = permission === true ? undefined : permission;
    const details = { view, call: request.calls ? id : undefined };
    const { allowed, reason } = await run.permission(tool, input, rules, details);
    return allowed ? undefined : (reason ?? "Permission was denied.");
  }

  async function runTool(how: ScriptedCall): Promise<ScriptedCallEnd> {
    await interrupt(how, "before");
    // The run may have been stopped since the call was let through.
    over.signal.throwIfAborted();
    let callEnd: ScriptedCallEnd;
    try {
      const result = await how.effect?.();
      callEnd = { outcome: "done", result: typeof result === "string" ? result : "" };
    } catch (error) {
      callEnd = { outcome: "failed", result: describeError(error) };
    }
    await interrupt(how, "after");
    return callEnd;
  }

  async function interrupt({ hang, crash }: ScriptedCall, at: "before" | "after"): Promise<void> {
    if (crash === at) end({ outcome: "failed", failure: "crashed", detail: "Crashed in a call" });
    if (crash === at || hang === at) await ended;
  }

  const run: ScriptedRun = {
    ...request,
    signal: over.signal,
    write,
    draft: (text) => (request.drafts ? emit({ type: "draft", text }) : undefined),
    activity: (tool, input = {}, step) =>
      useTool(
        request.activity ? { type: "activity", tool, input, ...(step && { step }) } : undefined,
      ),
    call: (name, input = {}) =>
      untilAnswered((resolve) => {
        const respond = (result: ToolResult): void =>
          result.endsRun ? end({ outcome: "completed" }) : resolve(result);
        useTool({ type: "tool", name, input, respond });
      }),
    perform: (tool, input = {}, how = {}) =>
      untilAnswered((resolve) => resolve(perform(tool, input, how))),
    step: () =>
      untilAnswered((resolve) => {
        if (!request.steering) return resolve(undefined);
        useTool({
          type: "step",
          respond(input): void {
            if (over.signal.aborted) return;
            const text = input?.length ? textOf(input) : undefined;
            if (text !== undefined) session.lines.push({ role: "user", text });
            resolve(text);
          },
        });
      }),
    ask: (tool, input = {}) =>
      untilAnswered((respond) => useTool({ type: "permission", tool, input, respond })),
    permission: (tool, input = {}, rules, details) =>
      untilAnswered((resolve) =>
        useTool({
          type: "permission",
          tool,
          input,
          rules,
          ...details,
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
    compacting: (done) => (request.activity ? emit({ type: "compacting", done }) : undefined),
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
