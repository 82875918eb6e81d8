import type { Reporter, RunEnd, RunEvent, Runner, RunRequest } from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import { createDriver, STOPPED } from "./driver.js";
import { scrub } from "./environment.js";
import { createFolders } from "./folders.js";
import { createLauncher } from "./launch.js";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
import { createPool } from "./pool.js";
import { createRegistry } from "./registry.js";

interface Job {
  conversation: string | undefined;
  stop(): void;
  done: Promise<unknown>;
}

const PROBE_INTERVAL_MS = 5000;

/** Runs turns on the `claude` CLI. Call `close` when you are done: it keeps processes warm. */
export function claudeCli(options: ClaudeCliOptions = {}): Runner {
  const settings = parseOptions("claudeCli", claudeCliOptionsSchema, options);
  const folders = createFolders(settings);
  const registry = createRegistry(folders);
  const pool = createPool(settings, createLauncher(settings, folders, registry));
  const jobs = new Set<Job>();
  let report: Reporter | undefined;
  let closed = false;
  let nextProbeAt = 0;
  const driver = createDriver(settings, folders, pool, (line) => report?.(line));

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

  /** Tries a CLI that failed to start again, because a node that is reported down may get no runs. */
  function health(): string | undefined {
    if (driver.cannotStart() && Date.now() >= nextProbeAt) {
      nextProbeAt = Number.POSITIVE_INFINITY;
      const done = (): void => {
        nextProbeAt = Date.now() + PROBE_INTERVAL_MS;
      };
      startJob(undefined, (signal) => driver.probe(undefined, signal).then(done, done));
    }
    return driver.health();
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
        : await driver.perform({ request, signal, emit }).catch(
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

  return {
    reportsActivity: true,
    provider: "claude-cli",
    account: settings.account,
    model: settings.model,
    run,
    lastInput: driver.lastInput,
    health,

    async start({ likely, report: reporter } = {}): Promise<void> {
      report = reporter;
      await startJob(undefined, async (signal) => {
        const count = await registry.endOrphans();
        if (count > 0) {
          const message = `Ended ${count} claude process(es) that an earlier run left behind.`;
          report?.({ level: "info", event: "orphans-ended", message, detail: { count } });
        }
        await driver.probe(likely, signal);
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
