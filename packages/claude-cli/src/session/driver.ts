import type { InputBlock, LastInput, Reporter, RunEnd, Setup } from "@turnkeeper/core/adapter";
import { type RunJob, STOPPED } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import type { Child } from "../process/child.js";
import { buildEnvironment, scrub } from "../process/environment.js";
import type { Launch } from "../process/invocation.js";
import { launchFor } from "../process/launch.js";
import type { Lease, Pool } from "../process/pool.js";
import type { Registry } from "../process/registry.js";
import { findLoginFault, findStartFault, LOGIN_REMEDY } from "../process/start-faults.js";
import { type Exchange, exchange, failed, WRITES_LOST } from "../protocol/exchange.js";
import { type UserMessage, userMessage } from "../protocol/messages.js";
import type { Outcome } from "../protocol/run-reader.js";
import { statusForModel } from "../workspace/status.js";
import { gitFor, prepareWorkspace } from "../workspace/worktree.js";
import type { BackgroundTracker } from "./background-work.js";
import type { Files } from "./files.js";
import { type Folders, isSessionId } from "./folders.js";
import { createIntegrity } from "./integrity.js";

/** Takes processes from the pool, and gives input only to a healthy process that has the whole session. */
export interface Driver {
  perform(run: RunJob): Promise<RunEnd>;
  lastInput(sessionId: string, signal: AbortSignal): Promise<LastInput | undefined>;
  /** Rejects, with the remedy, if the CLI could take no run. */
  probe(likely: Setup | undefined, signal: AbortSignal): Promise<void>;
  health(): string | undefined;
  /** Whether the last process failed to start. A `probe` that succeeds clears this. */
  cannotStart(): boolean;
}

const DAMAGED = failed(
  "session-missing",
  "Part of the session's transcript is lost, so the model would lack it. Check the disk for free space.",
);

const NOT_AN_ID = failed(
  "session-missing",
  "The session id is not a UUID, so claude has no such session.",
);
const OTHER_PROFILE = failed(
  "session-missing",
  "The session was begun under another profile, and may hold what this one must not read.",
);
const PERMISSIONS_NOT_SET = failed(
  "crashed",
  "claude did not take the run's permission mode and rules.",
);

export function createDriver(
  settings: Settings,
  folders: Folders,
  files: Files,
  pool: Pool,
  registry: Registry,
  tracker: BackgroundTracker,
  report: Reporter,
): Driver {
  const integrity = createIntegrity(folders);
  /** Why the CLI could not start, and why the API refused its login. Each is cleared by a success. */
  const faults: { start?: string | undefined; login?: string | undefined } = {};

  /** Gives the lease's process, and records for `health` if it could not be launched. */
  function childOf(lease: Lease): Promise<Child> {
    return lease.child.catch((error: unknown) => {
      faults.start = `The claude CLI could not be launched: ${String(error)}. Check that ${settings.dir} is writable and has free space.`;
      throw error;
    });
  }

  /** The reason, if there is one, why a new process must not be given its first input. */
  async function checkNew(child: Child, { request, signal }: RunJob): Promise<Outcome | undefined> {
    const [fault, contents] = await Promise.all([
      findStartFault(child, settings.command),
      request.sessionId === undefined ? undefined : integrity.contents(request.sessionId, signal),
    ]);
    if (fault) return failed((await child.ready) ? "other" : "crashed", fault);
    faults.start = undefined;
    return contents?.intact === false ? DAMAGED : undefined;
  }

  /** Undefined if a warm process turned out to be dead, before it had done anything. */
  async function attempt(
    run: RunJob,
    message: UserMessage,
    launch: Launch,
    lease: Lease,
  ): Promise<RunEnd | undefined> {
    const { request, signal, emit } = run;
    const { conversation } = request;
    const { sessionId } = lease;
    const warn: Exchange["warn"] = (warning) => report({ level: "warn", conversation, ...warning });
    let keep = false;
    try {
      const child = await childOf(lease);
      const saved = integrity.isSaved(child);
      // If rows are missing from the file, a warm process would write on after them and hide the loss.
      const whole = saved?.then((all) => (all ? undefined : DAMAGED)) ?? checkNew(child, run);
      const fit = whole.then(
        async (fault) =>
          fault ?? ((await child.permissions.set(request)) ? undefined : PERMISSIONS_NOT_SET),
      );
      let checkSaved: ((lastRow: string) => Promise<boolean>) | undefined;
      const result = await exchange({
        child,
        request,
        message,
        signal,
        emit,
        warn,
        fit,
        stallMs: settings.stallSeconds * 1000,
        readText: (path) =>
          files.readText({ conversation, profile: request.profile, notes: request.notes }, path),
        setWaiting: lease.setWaiting,
        beforeInput(): void {
          const since = request.sessionId === undefined ? Date.now() : 0;
          if (!saved) folders.claim(conversation, sessionId, { profile: request.profile, since });
          checkSaved = integrity.watchRun(child, sessionId);
        },
      });
      const { outcome, usage, compacted, began, kept, lastRow, reusable, cutCallsSince } = result;
      if (cutCallsSince !== undefined) {
        // The turn may go on elsewhere, so nothing of a call that was cut off may still be at work.
        if (!reusable) await child.end();
        await child.endDetached(cutCallsSince);
      }
      const failure = outcome.outcome === "failed" ? outcome : undefined;
      if (failure?.failure === "crashed" && lease.warm && !began) return undefined;
      // A missing session or a faulty profile also stops a process from starting, but other runs still work.
      if (!saved && failure && failure.failure !== "session-missing" && !began && !request.profile)
        faults.start = await findStartFault(child, settings.command);
      if (failure?.failure === "auth")
        faults.login = `The API refused the claude CLI's login. ${failure.summary}\n${LOGIN_REMEDY}`;
      else if (outcome.outcome === "completed") faults.login = undefined;
      const untouched =
        saved !== undefined && !checkSaved && !began && outcome.outcome === "stopped";
      keep = untouched || (reusable && !launch.compacting);
      if (keep)
        void checkSaved?.(lastRow).then((whole) => {
          if (whole) return;
          warn(WRITES_LOST);
          return pool.endIdle(sessionId);
        });
      tracker.note(conversation, child);
      return {
        type: "end",
        ...outcome,
        usage,
        sessionId: kept ? sessionId : undefined,
        ...(compacted && { compacted }),
      };
    } finally {
      lease.release(keep);
    }
  }

  async function lastInput(sessionId: string, signal: AbortSignal): Promise<LastInput | undefined> {
    if (!isSessionId(sessionId)) return undefined;
    const warm = await pool.childOf(sessionId)?.catch(() => undefined);
    if (warm && (await integrity.isSaved(warm)) !== false) return undefined;
    // A process writes the last rows of its session as it exits.
    await pool.endIdle(sessionId);
    const contents = await integrity.contents(sessionId, signal);
    // A session with missing rows is never resumed, so its last input does not matter.
    return contents?.intact ? contents.lastInput : undefined;
  }

  /** Only a new session is told the git status, and it does without if git cannot give one. */
  async function gitStatus(
    { workspace, ...profile }: Launch["profile"],
    { request, signal }: RunJob,
  ): Promise<InputBlock[]> {
    if (!workspace || request.sessionId !== undefined) return [];
    try {
      return await statusForModel(gitFor(settings, signal), { ...profile, workspace });
    } catch (error) {
      const message = `The workspace's git status could not be read: ${scrub(error, settings)}`;
      const { conversation } = request;
      if (!signal.aborted) report({ level: "warn", event: "status-failed", message, conversation });
      return [];
    }
  }

  async function perform(run: RunJob): Promise<RunEnd> {
    const { conversation, sessionId, input, profile, adopt, rules } = run.request;
    if (sessionId === undefined && input === "compact")
      return { type: "end", outcome: "completed", text: "" };
    // The CLI would take any other text for a title or a file to look for.
    if (sessionId !== undefined && !isSessionId(sessionId)) return { type: "end", ...NOT_AN_ID };
    await prepareWorkspace(settings, folders, run.request);
    const launch = launchFor(run.request, settings, folders);
    const claim = sessionId === undefined ? undefined : folders.claimOf(sessionId);
    if (claim && !claim.adopted && claim.profile !== profile)
      return { type: "end", ...OTHER_PROFILE };
    // A turn that was killed in a new session goes on in another, so all of the conversation's sessions count.
    await registry.endOthersOn([
      ...folders.sessionsOf(conversation),
      ...(sessionId ? [sessionId] : []),
    ]);
    // A revoked network grant ends only with the process that had it.
    const accepts = (warm: Child): boolean => warm.permissions.canBeLimitedTo(rules);
    const opening = await gitStatus(launch.profile, run);
    for (;;) {
      // Each attempt needs a new message, because the CLI drops a message whose id it has seen.
      const message = userMessage(input === "compact" ? input : [...opening, ...input]);
      if (message.message.content.length === 0) throw new Error("The run's input is empty.");
      const lease = await pool.acquire(
        { conversation, sessionId, launch, adopt, accepts },
        run.signal,
      );
      const end = lease ? await attempt(run, message, launch, lease) : STOPPED;
      if (end) return end;
    }
  }

  /** The process that shows the CLI to be working is kept as the first spare. */
  async function probe(likely: Setup | undefined, signal: AbortSignal): Promise<void> {
    const launch = launchFor(likely ?? { systemPrompt: "", tools: [] }, settings, folders);
    const lease = await pool.acquire({ launch }, signal);
    if (!lease) return;
    let keep = false;
    try {
      const child = await childOf(lease);
      signal.addEventListener("abort", child.end);
      if (signal.aborted) return;
      const fault = await findStartFault(child, settings.command);
      if (signal.aborted) return;
      const initAnswer = (await child.ready) ?? {};
      const env = buildEnvironment(process.env, {}, settings.env);
      faults.start = fault;
      faults.login = findLoginFault(initAnswer, env, folders.configDir);
      if (faults.start ?? faults.login) throw new Error(faults.start ?? faults.login);
      const { claude_code_version: version, account } = initAnswer;
      const detail = { version, provider: account?.apiProvider };
      report({
        level: "debug",
        event: "runner-ready",
        message: `claude ${version} is ready.`,
        detail,
      });
      // A process in a workspace or in notes serves one conversation, which is not known yet.
      keep = settings.spare && likely !== undefined && !likely.notes && !launch.profile.workspace;
    } catch (error) {
      if (!signal.aborted) throw new Error(scrub(error, settings));
    } finally {
      lease.release(keep);
    }
  }

  return {
    perform,
    lastInput,
    probe,
    cannotStart: (): boolean => faults.start !== undefined,
    health(): string | undefined {
      const fault = faults.start ?? faults.login;
      return fault && scrub(fault, settings);
    },
  };
}
