import type { CallOutcome, InputBlock, Tool } from "@turnkeeper/core/adapter";
import { toolName } from "../options.js";
import { sandboxAdvice } from "../profile/sandbox-advice.js";
import {
  answerTo,
  type Call,
  type CallWatcher,
  type ControlRequest,
  type Send,
  type Started,
} from "./control.js";
import {
  type Ask,
  type CliEvent,
  type HookInput,
  parseHookInput,
  steeringMessage,
} from "./messages.js";
import { isReadOnly, resultText } from "./own-tools.js";

/** Which moments of a turn a process reports, and waits at. */
export interface WantedHooks {
  calls: boolean;
  steps: boolean;
  /** Commands run in a sandbox, so one that seems blocked gets advice with its result. */
  sandbox?: boolean;
}

/** Turns one process's hook callbacks into calls: a tool's start, its end, and the step after a batch. */
export interface Hooks extends CallWatcher {
  /** The `hooks` of the `initialize` request. */
  readonly config: object;
  /** Takes a request whose subtype is `hook_callback`. */
  serve(request: ControlRequest): void;
  take(event: CliEvent): void;
}

interface Spec {
  wanted: WantedHooks;
  /** The request's tools, which the caller runs and so needs no hook for. */
  tools: readonly Tool[];
  send: Send;
  ask: Ask;
  pass(call: Call): void;
}

/** The longest that a timer can count, because the caller may ask a person before it answers. */
const TIMEOUT_SECONDS = Math.floor((2 ** 31 - 1) / 1000);

/** The CLI says only in an error's words that an MCP server ran out of time or went away. */
const NO_ANSWER = /timed out|connection closed|transport dropped|sent no response/i;

const isUnanswered = (tool: string, error: string | undefined): boolean =>
  tool.startsWith("mcp__") && NO_ANSWER.test(error ?? "");

function configFor({ calls, steps }: WantedHooks): object {
  const hook = { hookCallbackIds: ["turnkeeper"], timeout: TIMEOUT_SECONDS };
  return {
    ...(calls && {
      // By default, the CLI runs a tool whose hook has failed.
      PreToolUse: [{ ...hook, onFailure: "block" }],
      PostToolUse: [hook],
      PostToolUseFailure: [hook],
    }),
    ...((calls || steps) && { PostToolBatch: [hook] }),
  };
}

export function createHooks({ wanted, tools, send, ask, pass }: Spec): Hooks {
  /** The calls whose start the caller has seen, and whose end it has not. */
  const open = new Map<string | undefined, Started>();
  /** The ends that the caller has yet to confirm. */
  const unconfirmed = new Set<{ subagent: string | undefined; confirmed: Promise<void> }>();
  /** The callbacks that wait here, before they are passed on. The CLI may withdraw one meanwhile. */
  const delayed = new Set<string>();
  /** What to do once the CLI has queued a steering message, by the message's id. */
  const onQueued = new Map<string | undefined, () => void>();
  let isLastBatch = false;

  async function start(requestId: string, hook: HookInput): Promise<void> {
    const { tool_use_id: id = requestId, tool_name: tool = "", agent_id: subagent } = hook;
    if (tools.some((own) => toolName(own) === tool)) return send(answerTo(requestId, {}));
    delayed.add(requestId);
    const readOnly = await isReadOnly(tool, ask);
    if (!delayed.delete(requestId)) return;
    const started: Started = { id, tool, input: hook.tool_input, readOnly, subagent };
    let answered = false;
    pass({
      type: "start",
      requestId,
      // The blocks of a subagent in the background may not come at all.
      blockId: subagent ? undefined : id,
      ...started,
      respond(refusal, { reported }): void {
        if (answered) return;
        answered = true;
        if (reported) open.set(id, started);
        send(answerTo(requestId, refusal === undefined ? {} : denial(refusal)));
        if (refusal !== undefined) void end(id, "denied", refusal);
      },
    });
  }

  /** Resolves once the caller has confirmed the end. A call that is not open needs no confirmation. */
  async function end(id: string | undefined, outcome: CallOutcome, result: string): Promise<void> {
    const call = open.get(id);
    if (!call) return;
    open.delete(id);
    const confirmed = new Promise<void>((respond) => {
      const requestId = `end-${call.id}`;
      pass({
        type: "end",
        requestId,
        blockId: undefined,
        id: call.id,
        subagent: call.subagent,
        outcome,
        result,
        respond,
      });
    });
    const waiting = { subagent: call.subagent, confirmed };
    unconfirmed.add(waiting);
    await confirmed;
    unconfirmed.delete(waiting);
  }

  async function finish(requestId: string, hook: HookInput): Promise<void> {
    const { tool_use_id: id, tool_name: tool = "", tool_response: response, error } = hook;
    // Nobody knows how much an interrupted call has done, or one whose server gave no answer.
    if (hook.is_interrupt || isUnanswered(tool, error)) await end(id, "unknown", error ?? "");
    else if (hook.hook_event_name === "PostToolUse")
      await end(id, "done", resultText(tool, response));
    else await end(id, "failed", error ?? "");
    const additionalContext =
      wanted.sandbox &&
      tool === "Bash" &&
      sandboxAdvice(error ?? resultText(tool, response), error !== undefined);
    const hookSpecificOutput = { hookEventName: hook.hook_event_name, additionalContext };
    send(answerTo(requestId, additionalContext ? { hookSpecificOutput } : {}));
  }

  async function finishBatch(requestId: string, hook: HookInput): Promise<void> {
    const { tool_calls: calls = [], agent_id: subagent } = hook;
    // A call can end with no hook of its own, such as one that a project's hook has blocked.
    for (const { tool_use_id: id, tool_name: tool = "", tool_response: response } of calls)
      if (open.has(id)) void end(id, "failed", resultText(tool, response));
    const takesInput = wanted.steps && !subagent && !isLastBatch;
    if (!subagent) isLastBatch = false;
    delayed.add(requestId);
    for (const waiting of [...unconfirmed])
      if (waiting.subagent === subagent) await waiting.confirmed;
    if (!delayed.delete(requestId)) return;
    const goOn = (): void => send(answerTo(requestId, {}));
    if (!takesInput) return goOn();
    const respond = (input: readonly InputBlock[] = []): void => steer(input, goOn);
    pass({ type: "step", requestId, blockId: calls.at(-1)?.tool_use_id, subagent, respond });
  }

  /** The CLI merges the messages that are queued when the hook is answered, so the answer waits for that. */
  function steer(input: readonly InputBlock[], goOn: () => void): void {
    const message = steeringMessage(input);
    if (message.message.content.length === 0) goOn();
    else {
      onQueued.set(message.uuid, goOn);
      send(message);
    }
  }

  function serve({ request_id: requestId, request }: ControlRequest): void {
    const hook = parseHookInput(request.input);
    const name = hook.hook_event_name;
    if (name === "PreToolUse") void start(requestId, hook);
    else if (name === "PostToolBatch") void finishBatch(requestId, hook);
    else if (name === "PostToolUse" || name === "PostToolUseFailure") void finish(requestId, hook);
    // A callback that cannot be read may be a tool's start, and that tool must not run unrecorded.
    else send(answerTo(requestId, denial("The bot could not read this call, so it did not run.")));
  }

  return {
    config: configFor(wanted),
    serve,
    take(event: CliEvent): void {
      if (event.type === "control_cancel_request") delayed.delete(event.request_id);
      else if (event.type === "command_lifecycle") {
        onQueued.get(event.command_uuid)?.();
        onQueued.delete(event.command_uuid);
      } else if (event.type === "system" && event.subtype === "permission_denied")
        void end(event.tool_use_id, "denied", event.message ?? "");
      else if (event.type === "result") {
        isLastBatch = false;
        for (const { id, subagent } of open.values()) if (!subagent) open.delete(id);
      }
    },
    startOf: (id: string | undefined): Started | undefined => open.get(id),
    noteDenied: (id: string | undefined, reason: string): void => void end(id, "denied", reason),
    noteLastBatch(): void {
      isLastBatch = true;
    },
  };
}

const denial = (reason: string): object => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  },
});
