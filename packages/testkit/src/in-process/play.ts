import { randomUUID } from "node:crypto";
import {
  describeError,
  type RunEvent,
  type RunRequest,
  type ToolResult,
} from "@turnkeeper/core/adapter";
import { createWatch } from "../watch.js";
import type {
  RunScript,
  ScriptedCall,
  ScriptedCallEnd,
  ScriptedEnd,
  ScriptedRequest,
  ScriptedRun,
  SessionLine,
} from "./script.js";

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
