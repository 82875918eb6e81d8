import type {
  Reporter,
  RunEnd,
  RunEvent,
  Runner,
  RunRequest,
  Setup,
} from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import { checkChild } from "./check.js";
import type { Child } from "./child.js";
import { scrub } from "./environment.js";
import { exchange } from "./exchange.js";
import { createFolders, isSessionId } from "./folders.js";
import { createLauncher, launchFor } from "./launch.js";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
import { createPool, type Lease } from "./pool.js";
import { type UserMessage, userMessage } from "./protocol.js";
import { createRegistry } from "./registry.js";

interface Job {
  conversation: string | undefined;
  stop(): void;
  done: Promise<unknown>;
}

interface Run {
  request: RunRequest;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}

const STOPPED: RunEnd = { type: "end", outcome: "stopped" };

/** Runs turns on the `claude` CLI. Call `close` when you are done: it keeps processes warm. */
export function claudeCli(options: ClaudeCliOptions = {}): Runner {
  const settings = parseOptions("claudeCli", claudeCliOptionsSchema, options);
  const folders = createFolders(settings);
  const registry = createRegistry(folders);
  const pool = createPool(settings, createLauncher(settings, folders, registry));
  const jobs = new Set<Job>();
  /** The size of each process's transcript after its last run. */
  const transcriptSizes = new WeakMap<Child, number>();
  let report: Reporter | undefined;
  let closed = false;

  /** Starts work that `close` and `forget` can stop and wait for. */
  function startJob(
    conversation: string | undefined,
    work: (signal: AbortSignal) => Promise<void>,
  ): Job {
    const controller = new AbortController();
    if (closed) controller.abort();
    const done = work(controller.signal).finally(() => jobs.delete(job));
    const job = { conversation, done, stop: (): void => controller.abort() };
    jobs.add(job);
    return job;
  }

  async function stopJobs(test: (job: Job) => boolean): Promise<void> {
    const chosen = [...jobs].filter(test);
    for (const job of chosen) job.stop();
    await Promise.allSettled(chosen.map(({ done }) => done));
  }

  /** Undefined if a warm process turned out to be unfit, before it had done anything. */
  async function attempt(
    { request, signal, emit }: Run,
    message: UserMessage,
    lease: Lease,
  ): Promise<RunEnd | undefined> {
    const { conversation } = request;
    const { sessionId } = lease;
    let keep = false;
    try {
      const child = await lease.child;
      const lastSize = transcriptSizes.get(child);
      // A warm process would go on from memory, and the history would be lost when it exits.
      // Whether the session is gone is for the next process to say.
      if (lastSize && folders.transcriptSize(sessionId) < lastSize) return undefined;
      const { outcome, usage, began, kept, reusable } = await exchange({
        child,
        request,
        message,
        signal,
        emit,
        stallMs: settings.stallSeconds * 1000,
        beforeInput(): void {
          if (lastSize === undefined) folders.claim(conversation, sessionId);
        },
        warn: (warning): void => report?.({ level: "warn", conversation, ...warning }),
      });
      const crashed = outcome.outcome === "failed" && outcome.failure === "crashed";
      if (crashed && lease.warm && !began) return undefined;
      keep = reusable && request.input !== "compact";
      transcriptSizes.set(child, folders.transcriptSize(sessionId));
      return { type: "end", ...outcome, usage, sessionId: kept ? sessionId : undefined };
    } finally {
      lease.release(keep);
    }
  }

  async function perform(run: Run): Promise<RunEnd> {
    const { conversation, sessionId, input } = run.request;
    if (sessionId === undefined && input === "compact")
      return { type: "end", outcome: "completed", text: "" };
    // The CLI would take any other text for a title or a file to look for.
    if (sessionId !== undefined && !isSessionId(sessionId)) {
      const detail = "The session id is not a UUID, so claude has no such session.";
      return { type: "end", outcome: "failed", failure: "session-missing", detail };
    }
    const launch = launchFor(run.request, settings, input === "compact");
    for (;;) {
      // Anew for each attempt, because the CLI drops a message whose id it has seen.
      const message = userMessage(input);
      if (message.message.content.length === 0) throw new Error("The run's input is empty.");
      const lease = await pool.acquire({ conversation, sessionId, launch }, run.signal);
      const end = lease ? await attempt(run, message, lease) : STOPPED;
      if (end) return end;
    }
  }

  async function* run(request: RunRequest): AsyncGenerator<RunEvent> {
    const events: RunEvent[] = [];
    let wake: (() => void) | undefined;
    const emit = (event: RunEvent): void => {
      // A slow reader needs only the newest draft of a block.
      if (event.type === "draft" && events.at(-1)?.type === "draft") events.pop();
      events.push(event);
      wake?.();
    };
    const job = startJob(request.conversation, async (signal) => {
      const end = request.signal?.aborted
        ? STOPPED
        : await perform({ request, signal, emit }).catch(
            (error: unknown): RunEnd => ({
              type: "end",
              outcome: "failed",
              failure: "other",
              detail: String(error),
            }),
          );
      emit(end.outcome === "failed" ? { ...end, detail: scrub(end.detail, settings) } : end);
    });
    request.signal?.addEventListener("abort", job.stop);
    let event: RunEvent | undefined;
    try {
      while (event?.type !== "end") {
        event = events.shift();
        if (event) yield event;
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
    } finally {
      request.signal?.removeEventListener("abort", job.stop);
      if (event?.type !== "end") job.stop();
      await job.done;
    }
  }

  /** The process that proves the CLI fit stays on as the first spare. */
  async function probe(likely: Setup | undefined, signal: AbortSignal): Promise<void> {
    const launch = launchFor(likely ?? { systemPrompt: "", tools: [] }, settings);
    const lease = await pool.acquire({ launch }, signal);
    if (!lease) return;
    let keep = false;
    try {
      const child = await lease.child;
      signal.addEventListener("abort", child.end);
      if (signal.aborted) return;
      const where = { command: settings.command, configDir: folders.configDir };
      const { claude_code_version: version } = await checkChild(child, where);
      const message = `claude ${version ?? "of an unknown version"} is ready.`;
      report?.({ level: "debug", event: "runner-ready", message, detail: { version } });
      keep = settings.spare && likely !== undefined;
    } catch (error) {
      if (!signal.aborted) throw new Error(scrub(error, settings));
    } finally {
      lease.release(keep);
    }
  }

  return {
    provider: "claude-cli",
    account: settings.account,
    model: settings.model,
    run,

    async start({ likely, report: reporter } = {}): Promise<void> {
      report = reporter;
      await startJob(undefined, async (signal) => {
        const count = await registry.endOrphans();
        if (count > 0) {
          const message = `Ended ${count} claude process(es) that an earlier run left behind.`;
          report?.({ level: "info", event: "orphans-ended", message, detail: { count } });
        }
        await probe(likely, signal);
      }).done;
    },

    async forget(conversation: string): Promise<void> {
      await stopJobs((job) => job.conversation === conversation);
      await pool.endConversation(conversation);
      for (const id of folders.sessionsOf(conversation)) await registry.endHolders(id);
      await folders.erase(conversation);
    },

    async close(): Promise<void> {
      closed = true;
      await stopJobs(() => true);
      await pool.close();
    },
  };
}
