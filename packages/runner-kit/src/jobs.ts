import type { RunEnd, RunEvent, RunRequest } from "@turnkeeper/core/adapter";

export const STOPPED: RunEnd = { type: "end", outcome: "stopped" };

/** One run, as the code that performs it sees it. `signal` also aborts when the runner closes. */
export interface RunJob {
  request: RunRequest;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}

/** A runner's work in progress, which its `close` and `forget` stop and wait for. */
export interface Jobs {
  /** Does work that belongs to no run. */
  start(work: (signal: AbortSignal) => Promise<void>): Promise<void>;
  /** Gives a run's events as the Runner port asks. `finish` gets every end, also that of a throw. */
  run(
    request: RunRequest,
    perform: (job: RunJob) => Promise<RunEnd>,
    finish: (end: RunEnd) => RunEnd,
  ): AsyncGenerator<RunEvent>;
  /** Stops the runs whose requests pass the test. */
  stop(test: (request: RunRequest) => boolean): Promise<void>;
  /** Stops all work, and any that is started later. */
  close(): Promise<void>;
}

interface Job {
  request: RunRequest | undefined;
  stop(): void;
  done: Promise<void>;
}

const failed = (error: unknown): RunEnd => ({
  type: "end",
  outcome: "failed",
  failure: "other",
  detail: String(error),
  summary: String(error),
});

async function stopAll(jobs: readonly Job[]): Promise<void> {
  for (const job of jobs) job.stop();
  await Promise.allSettled(jobs.map(({ done }) => done));
}

export function createJobs(): Jobs {
  const jobs = new Set<Job>();
  let closed = false;

  function startJob(request: Job["request"], work: (signal: AbortSignal) => Promise<void>): Job {
    const controller = new AbortController();
    if (closed) controller.abort();
    const done = work(controller.signal).finally(() => jobs.delete(job));
    const job = { request, done, stop: (): void => controller.abort() };
    jobs.add(job);
    return job;
  }

  return {
    start: (work) => startJob(undefined, work).done,

    async *run(request, perform, finish): AsyncGenerator<RunEvent> {
      const events: RunEvent[] = [];
      let wake: (() => void) | undefined;
      const emit = (event: RunEvent): void => {
        // A slow reader needs only the newest draft of a block.
        if (event.type === "draft" && events.at(-1)?.type === "draft") events.pop();
        events.push(event);
        wake?.();
      };
      const job = startJob(request, async (signal) => {
        const isStopped = request.signal?.aborted;
        emit(finish(isStopped ? STOPPED : await perform({ request, signal, emit }).catch(failed)));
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
    },

    stop: (test) => stopAll([...jobs].filter(({ request }) => request && test(request))),

    close(): Promise<void> {
      closed = true;
      return stopAll([...jobs]);
    },
  };
}
