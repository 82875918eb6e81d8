import type {
  LastInput,
  Reporter,
  RunEnd,
  RunEvent,
  Runner,
  RunRequest,
  Setup,
} from "@turnkeeper/core/adapter";
import { parseOptions } from "@turnkeeper/core/adapter";
import { findLoginFault, findStartFault, LOGIN_REMEDY } from "./check.js";
import type { Child } from "./child.js";
import { buildEnvironment, scrub } from "./environment.js";
import { type Exchange, exchange, failed, WRITES_LOST } from "./exchange.js";
import { createFolders, isSessionId } from "./folders.js";
import { createLauncher, launchFor } from "./launch.js";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
import { createPool, type Lease } from "./pool.js";
import { type UserMessage, userMessage } from "./protocol.js";
import type { Outcome } from "./reading.js";
import { createRegistry } from "./registry.js";
import { createSessions } from "./sessions.js";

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
const DAMAGED = failed(
  "session-missing",
  "Part of the session's transcript is lost, so the model would lack it. Check the disk for free space.",
);

/** Runs turns on the `claude` CLI. Call `close` when you are done: it keeps processes warm. */
export function claudeCli(options: ClaudeCliOptions = {}): Runner {
  const settings = parseOptions("claudeCli", claudeCliOptionsSchema, options);
  const folders = createFolders(settings);
  const registry = createRegistry(folders);
  const pool = createPool(settings, createLauncher(settings, folders, registry));
  const jobs = new Set<Job>();
  const sessions = createSessions(folders);
  /** Why the CLI could not start, and why the API refused its login, until that works again. */
  const faults: { start?: string | undefined; login?: string | undefined } = {};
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

  /** Notes for `health` if the process could not even be launched. */
  function childOf(lease: Lease): Promise<Child> {
    return lease.child.catch((error: unknown) => {
      faults.start = `The claude CLI could not be launched: ${String(error)}. Check that ${settings.dir} is writable and has free space.`;
      throw error;
    });
  }

  /** Why a process must not be given its first input, if so. The file is read while it starts. */
  async function checkNew(child: Child, { request, signal }: Run): Promise<Outcome | undefined> {
    const [fault, contents] = await Promise.all([
      findStartFault(child, settings.command),
      request.sessionId === undefined ? undefined : sessions.contents(request.sessionId, signal),
    ]);
    if (fault) return failed((await child.ready) ? "other" : "crashed", fault);
    faults.start = undefined;
    return contents?.intact === false ? DAMAGED : undefined;
  }

  /** Undefined if a warm process turned out to be dead, before it had done anything. */
  async function attempt(
    run: Run,
    message: UserMessage,
    lease: Lease,
  ): Promise<RunEnd | undefined> {
    const { request, signal, emit } = run;
    const { conversation } = request;
    const { sessionId } = lease;
    const warn: Exchange["warn"] = (warning) =>
      report?.({ level: "warn", conversation, ...warning });
    let keep = false;
    try {
      const child = await childOf(lease);
      const saved = sessions.isSaved(child);
      // A warm process would go on from memory, and write past the hole.
      const fit = saved?.then((whole) => (whole ? undefined : DAMAGED)) ?? checkNew(child, run);
      let checkSaved: ((lastRow: string) => Promise<boolean>) | undefined;
      const { outcome, usage, began, kept, lastRow, reusable } = await exchange({
        child,
        request,
        message,
        signal,
        emit,
        warn,
        fit,
        stallMs: settings.stallSeconds * 1000,
        setWaiting: lease.setWaiting,
        beforeInput(): void {
          if (!saved) folders.claim(conversation, sessionId);
          checkSaved = sessions.watchRun(child, sessionId);
        },
      });
      const failure = outcome.outcome === "failed" ? outcome : undefined;
      if (failure?.failure === "crashed" && lease.warm && !began) return undefined;
      // A process also exits before it is ready if its session is missing, which is no fault of the CLI's.
      if (!saved && failure && failure.failure !== "session-missing" && !began)
        faults.start = await findStartFault(child, settings.command);
      if (failure?.failure === "auth")
        faults.login = `The API refused the claude CLI's login: ${failure.detail}\n${LOGIN_REMEDY}`;
      else if (outcome.outcome === "completed") faults.login = undefined;
      const untouched = saved !== undefined && !checkSaved && outcome.outcome === "stopped";
      keep = untouched || (reusable && request.input !== "compact");
      if (keep)
        void checkSaved?.(lastRow).then((whole) => {
          if (whole) return;
          warn(WRITES_LOST);
          return pool.endIdle(sessionId);
        });
      return { type: "end", ...outcome, usage, sessionId: kept ? sessionId : undefined };
    } finally {
      lease.release(keep);
    }
  }

  async function lastInput(sessionId: string, signal: AbortSignal): Promise<LastInput | undefined> {
    if (!isSessionId(sessionId)) return undefined;
    const warm = await pool.childOf(sessionId)?.catch(() => undefined);
    if (warm && (await sessions.isSaved(warm)) !== false) return undefined;
    // A process saves the last of its session as it exits.
    await pool.endIdle(sessionId);
    const contents = await sessions.contents(sessionId, signal);
    // A resume past a hole ends `session-missing`, so there is nothing to catch up.
    return contents?.intact ? contents.lastInput : undefined;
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
      const child = await childOf(lease);
      signal.addEventListener("abort", child.end);
      if (signal.aborted) return;
      const fault = await findStartFault(child, settings.command);
      if (signal.aborted) return;
      const greeting = (await child.ready) ?? {};
      const env = buildEnvironment(process.env, {}, settings.env);
      faults.start = fault;
      faults.login = findLoginFault(greeting, env, folders.configDir);
      if (faults.start ?? faults.login) throw new Error(faults.start ?? faults.login);
      const { claude_code_version: version, account } = greeting;
      const detail = { version, provider: account?.apiProvider };
      report?.({
        level: "debug",
        event: "runner-ready",
        message: `claude ${version} is ready.`,
        detail,
      });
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
    lastInput,

    health(): string | undefined {
      const fault = faults.start ?? faults.login;
      return fault && scrub(fault, settings);
    },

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
