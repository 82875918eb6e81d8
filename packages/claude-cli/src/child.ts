import { spawn } from "node:child_process";
import type { Tool } from "@turnkeeper/core/adapter";
import { serveControl } from "./control.js";
import { lineSplitter } from "./lines.js";
import { CHAT_SERVER } from "./options.js";
import { EXIT_GRACE_MS, signalGroup } from "./os.js";
import { type Greeting, parseEvent } from "./protocol.js";
import { endWithParent } from "./reaper.js";
import { createTurns, IGNORE, type Listener } from "./turns.js";

/** One `claude` process and its pipes. */
export interface Child {
  /** Settles when it can take input; to undefined if it exits, or is too slow to start. */
  readonly ready: Promise<Greeting | undefined>;
  /** Settles when it has exited and all of its output is read. */
  readonly exited: Promise<Exit>;
  /** Gives `listener` the turn that answers the input with this id, until the result is called. */
  follow(inputId: string, listener: Listener & { exit(exit: Exit): void }): () => void;
  send(message: object): void;
  end(): Promise<Exit>;
}

export interface Exit {
  /** How it ended, and its last words. Not yet scrubbed. */
  detail: string;
  /** The system's error code, if it could not be started at all. */
  spawnError: string | undefined;
}

interface Spec {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  tools: readonly Tool[];
  started(pid: number): void;
  ended(): void;
}

const START_TIMEOUT_MS = 60_000;
const STDERR_KEPT = 1500;
const INITIALIZE = "initialize";

export function spawnChild({ command, args, cwd, env, tools, started, ended }: Spec): Child {
  const process = spawn(command, args, { cwd, env, detached: true });
  const { pid } = process;
  const turns = createTurns(IGNORE);
  let onExit: ((exit: Exit) => void) | undefined;
  let unwatch: (() => void) | undefined;
  let stderr = "";
  let fault: NodeJS.ErrnoException | undefined;
  let closed = false;
  let killTimer: NodeJS.Timeout | undefined;
  let greet: (greeting: Greeting | undefined) => void;
  const ready = new Promise<Greeting | undefined>((resolve) => {
    greet = resolve;
  });

  function end(): Promise<Exit> {
    if (pid !== undefined && !closed && !killTimer) {
      signalGroup(pid, "SIGTERM");
      killTimer = setTimeout(() => {
        signalGroup(pid, "SIGKILL");
        // Something that left the group may still hold the pipes open.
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
    process.once("exit", end);
    process.once("close", (code, signal) => {
      closed = true;
      clearTimeout(startTimer);
      clearTimeout(killTimer);
      if (pid !== undefined) signalGroup(pid, "SIGKILL");
      try {
        unwatch?.();
        ended();
      } catch {
        // The next `start` sweeps up what is left.
      }
      const how = fault?.message ?? `claude exited with ${signal ?? `code ${code}`}.`;
      const spawnError = pid === undefined ? fault?.code : undefined;
      const exit = { detail: `${how} ${stderr}`.trim(), spawnError };
      greet(undefined);
      resolve(exit);
      onExit?.(exit);
    });
  });

  const child: Child = {
    ready,
    exited,
    end,
    follow(inputId: string, listener: Parameters<Child["follow"]>[1]): () => void {
      const unfollow = turns.follow(inputId, listener);
      onExit = listener.exit;
      return () => {
        onExit = undefined;
        unfollow();
      };
    },
    send(message: object): void {
      process.stdin.write(`${JSON.stringify(message)}\n`);
    },
  };
  if (pid === undefined) return child;

  function receive(line: string): void {
    const event = parseEvent(line);
    if (!event) return;
    turns.event(event);
    if (event.type === "control_request") {
      const call = serveControl(event, tools, child.send);
      if (call) turns.call(call);
    } else if (event.type === "control_response" && event.response.request_id === INITIALIZE) {
      clearTimeout(startTimer);
      if (event.response.error) giveUp(event.response.error);
      else greet(event.response.response ?? {});
    }
  }

  // A broken pipe means that the process is gone, and `close` reports that.
  process.stdin.on("error", () => {});
  const split = lineSplitter();
  process.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    for (const line of split(chunk)) receive(line);
  });
  process.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr += chunk;
    // Cut between words: half a token would get past the scrubbing.
    if (stderr.length > STDERR_KEPT) stderr = stderr.slice(-STDERR_KEPT).replace(/^\S*/, "");
  });
  try {
    unwatch = endWithParent(pid);
    started(pid);
    const request = { subtype: INITIALIZE, sdkMcpServers: [CHAT_SERVER] };
    child.send({ type: "control_request", request_id: INITIALIZE, request });
  } catch (error) {
    giveUp(error);
  }
  return child;
}
