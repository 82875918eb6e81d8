import { randomUUID } from "node:crypto";
import type { ForgetOnly, RunEnd, RunEvent, Runner, RunRequest } from "@turnkeeper/core/adapter";
import { createBackground } from "./background.js";
import { memoryFiles } from "./files.js";
import { play, textOf } from "./play.js";
import type { RunScript, ScriptedRequest, SessionLine } from "./script.js";

export interface ScriptedRunnerOptions {
  profiles?: Record<string, { hasWorkspace: boolean }>;
  /** The contents that `files` starts with, by path. */
  files?: Record<string, string | Uint8Array>;
}

type Forgotten = { conversation: string } & Partial<ForgetOnly>;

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
  readonly forgotten: readonly Forgotten[];
  /**
   * Ends the background work of one conversation, or of all. With `turn` the runner begins a turn of
   * its own, which that script plays. `close` loses the work instead.
   */
  finishBackground(turn?: RunScript, conversation?: string): void;
}

/** A runner with no process and no model: `script` decides what each run does. */
export function scriptedRunner(
  script: RunScript,
  options: ScriptedRunnerOptions = {},
): ScriptedRunner {
  const requests: ScriptedRequest[] = [];
  const sessions = new Map<string, SessionLine[]>();
  const origins = new Map<string, { conversation: string; began: number; lastUsed: number }>();
  const forgotten: Forgotten[] = [];
  const profiles = new Map(Object.entries(options.profiles ?? {}));
  const files = new Map(Object.entries(options.files ?? {}));
  const { readFile, saveFile, forgetFiles } = memoryFiles(files);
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
    const origin = origins.get(id) ?? { conversation, began: Date.now(), lastUsed: 0 };
    origins.set(id, origin);
    origin.lastUsed = Number.POSITIVE_INFINITY;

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
      origin.lastUsed = Date.now();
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
    readFile,
    saveFile,
    profile: (name) => profiles.get(name),
    awaitBackground: background.wait,
    endBackground: async (conversation) => background.lose(conversation),
    finishBackground: background.finish,
    async start(): Promise<void> {},
    async forget(conversation, only): Promise<void> {
      forgotten.push({ conversation, ...only });
      forgetFiles(conversation, only);
      for (const [id, origin] of origins) {
        if (origin.conversation !== conversation) continue;
        if (only && (origin.began >= only.before || origin.lastUsed < (only.from ?? 0))) continue;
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
