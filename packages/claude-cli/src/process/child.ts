import { spawn } from "node:child_process";
import type { PermissionMode, Tool } from "@turnkeeper/core/adapter";
import {
  EXIT_GRACE_MS,
  endLeftovers,
  endWithParent,
  lineSplitter,
  lowerPriority,
  MARK_VARIABLE,
  signalGroup,
  tailOf,
} from "@turnkeeper/runner-kit";
import { CHAT_SERVER } from "../options.js";
import { type Background, createBackground } from "../protocol/background.js";
import { serveControl } from "../protocol/control.js";
import { createHooks, type WantedHooks } from "../protocol/hooks.js";
import { type Answer, type Ask, type EventOf, parseEvent } from "../protocol/messages.js";
import { createPermissions, type Permissions } from "../protocol/permissions.js";
import { createRequests } from "../protocol/requests.js";
import { createSpending, type Spending } from "../protocol/spending.js";
import type { TaskList } from "../protocol/tasks.js";
import { createTurns, type Listener } from "../protocol/turns.js";

/** One `claude` process and its pipes. */
export interface Child {
  /** Resolves when the process can take input, or to undefined if it exits or is too slow to start. */
  readonly ready: Promise<Answer | undefined>;
  /** Resolves when the process has exited and all of its output is read. A killed one's commands have ended too. */
  readonly exited: Promise<Exit>;
  readonly permissions: Permissions;
  readonly background: Background;
  readonly spending: Spending;
  readonly tasks: TaskList;
  /** Gives `listener` the turn that answers the input with this id. Returns a function that stops this. */
  follow(inputId: string, listener: Listener & { exit(exit: Exit): void }): () => void;
  send(message: object): void;
  ask: Ask;
  /** Ends what commands have detached from the process since this time, by `performance.now()`. */
  endDetached(since: number): Promise<void>;
  end(): Promise<Exit>;
}

export interface Exit {
  how: string;
  /** How the process ended, and the end of its stderr. Secrets are not yet removed. */
  detail: string;
  /** The system's error code, if the process could not be started at all. */
  spawnError: string | undefined;
}

interface Spec {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  resume: boolean;
  tools: readonly Tool[];
  mode: PermissionMode;
  hooks: WantedHooks;
  tasks: TaskList;
  /** The mark by which the process's commands are found. */
  mark: string;
  started(pid: number): void;
  ended(how: { commandsLeft: boolean }): void;
}

const START_TIMEOUT_MS = 60_000;
const INITIALIZE = "initialize";

export function spawnChild(spec: Spec): Child {
  const { command, args, cwd, env, tools, mark, started, ended } = spec;
  const process = spawn(command, args, {
    cwd,
    env: { ...env, [MARK_VARIABLE]: mark },
    detached: true,
  });
  const { pid } = process;
  const send = (message: object): void => void process.stdin.write(`${JSON.stringify(message)}\n`);
  const requests = createRequests(send);
  const permissions = createPermissions(requests.ask, spec.mode);
  const spending = createSpending(requests.ask, spec.resume);
  const background = createBackground();
  const turns = createTurns(background);
  const hooks = createHooks({
    wanted: spec.hooks,
    tools,
    send,
    ask: requests.ask,
    pass: turns.call,
  });
  let onExit: ((exit: Exit) => void) | undefined;
  let unwatch: (() => void) | undefined;
  /** A process that could not be started may have no pipes. */
  const stderr = pid === undefined ? (): string => "" : tailOf(process.stderr);
  let fault: NodeJS.ErrnoException | undefined;
  let closed = false;
  /** Whether the process ended unasked or by force, and so had no chance to end its commands. */
  let killed = false;
  let killTimer: NodeJS.Timeout | undefined;
  let settleReady: (initAnswer: Answer | undefined) => void;
  const ready = new Promise<Answer | undefined>((resolve) => {
    settleReady = resolve;
  });

  function end(): Promise<Exit> {
    background.lose();
    if (pid !== undefined && !closed && !killTimer) {
      signalGroup(pid, "SIGTERM");
      killTimer = setTimeout(() => {
        signalGroup(pid, "SIGKILL");
        // A descendant that left the process group may still hold the pipes open.
        process.stdout.destroy();
        process.stderr.destroy();
      }, EXIT_GRACE_MS);
    }
    return exited;
  }

  function giveUp(error: unknown): void {
    fault ??= error instanceof Error ? error : new Error(String(error));
    void end();
  }

  const startTimer = setTimeout(
    () => giveUp(`claude was not ready after ${START_TIMEOUT_MS / 1000} seconds.`),
    START_TIMEOUT_MS,
  );

  const exited = new Promise<Exit>((resolve) => {
    process.on("error", giveUp);
    process.once("exit", (_, signal) => {
      killed = !killTimer || signal === "SIGKILL";
      void end();
    });
    process.once("close", async (code, signal) => {
      closed = true;
      clearTimeout(startTimer);
      clearTimeout(killTimer);
      if (pid !== undefined) signalGroup(pid, "SIGKILL");
      const commandsLeft =
        killed &&
        (await endLeftovers([mark]).then(
          () => false,
          () => true,
        ));
      try {
        unwatch?.();
        ended({ commandsLeft });
      } catch {
        // The next `start` removes the files that are left.
      }
      const how = fault?.message ?? `claude exited with ${signal ?? `code ${code}`}.`;
      const spawnError = pid === undefined ? fault?.code : undefined;
      const exit = { how, detail: `${how} ${stderr()}`.trim(), spawnError };
      settleReady(undefined);
      resolve(exit);
      onExit?.(exit);
      requests.close();
    });
  });

  const child: Child = {
    ready,
    exited,
    permissions,
    background,
    spending,
    tasks: spec.tasks,
    send,
    ask: requests.ask,
    end,
    endDetached: async (since: number): Promise<void> => {
      if (pid !== undefined) await endLeftovers([mark], { cliPid: pid, since });
    },
    follow(inputId: string, listener: Parameters<Child["follow"]>[1]): () => void {
      const unfollow = turns.follow(inputId, listener);
      onExit = listener.exit;
      return () => {
        onExit = undefined;
        background.release();
        unfollow();
      };
    },
  };
  if (pid === undefined) return child;
  lowerPriority(pid);

  function receive(line: string): void {
    const event = parseEvent(line);
    if (!event) return;
    permissions.take(event);
    spending.take(event);
    background.watch(event);
    hooks.take(event);
    turns.event(event);
    if (event.type === "control_request") takeRequest(event);
    else if (event.type === "control_response") takeAnswer(event);
  }

  function takeRequest(event: EventOf<"control_request">): void {
    if (event.request.subtype === "hook_callback") hooks.serve(event);
    else {
      const call = serveControl(event, tools, send, hooks);
      if (call) turns.call(call);
    }
  }

  function takeAnswer(event: EventOf<"control_response">): void {
    requests.take(event);
    if (event.response.request_id !== INITIALIZE) return;
    clearTimeout(startTimer);
    if (event.response.error) giveUp(event.response.error);
    else settleReady(event.response.response ?? {});
  }

  // A broken pipe means that the process is gone, and `close` reports that.
  process.stdin.on("error", () => {});
  const split = lineSplitter();
  process.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    for (const line of split(chunk)) receive(line);
  });
  try {
    unwatch = endWithParent(pid, mark);
    started(pid);
    const request = { subtype: INITIALIZE, sdkMcpServers: [CHAT_SERVER], hooks: hooks.config };
    send({ type: "control_request", request_id: INITIALIZE, request });
  } catch (error) {
    giveUp(error);
  }
  return child;
}
