import type {
  ForgetOnly,
  Reporter,
  RunEnd,
  RunEvent,
  Runner,
  RunRequest,
  Skill,
  Workplace,
} from "@turnkeeper/core/adapter";
import { parseOptions, redact } from "@turnkeeper/core/adapter";
import { createJobs, eraseInbox, STOPPED } from "@turnkeeper/runner-kit";
import { createDesk } from "./desk/desk.js";
import { createReservations } from "./desk/reservations.js";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "./options.js";
import { buildEnvironment, scrub, secretsOf } from "./process/environment.js";
import { createLauncher, EFFORTS, type Launcher } from "./process/launch.js";
import { createPool } from "./process/pool.js";
import { createRegistry } from "./process/registry.js";
import { eraseNotes, notesFolder, withNotes } from "./profile/notes.js";
import { findProfile, openProfile } from "./profile/profile.js";
import { checkSandbox } from "./profile/sandbox.js";
import { createBackgroundTracker } from "./session/background-work.js";
import { createDriver } from "./session/driver.js";
import { eraseSessions, overlaps } from "./session/erase.js";
import { createFiles } from "./session/files.js";
import { createFolders } from "./session/folders.js";
import { pruneSessions } from "./session/prune.js";
import { createWorkspaces } from "./workspace/index.js";
import { checkWorktrees, isReady } from "./workspace/worktree.js";

const DAY_MS = 86_400_000;
const PROBE_INTERVAL_MS = 5000;

/** Runs turns on the `claude` CLI. Call `close` when you are done: it keeps processes warm. */
export function claudeCli(options: ClaudeCliOptions = {}): Runner {
  const settings = parseOptions("claudeCli", claudeCliOptionsSchema, options);
  const folders = createFolders(settings);
  const registry = createRegistry(folders);
  const reservations = createReservations(folders);
  let secrets = secretsOf(settings);
  const startProcess = createLauncher(settings, folders, registry);
  const launcher: Launcher = (launch, session) => {
    // Each process inherits this program's environment as it is then, which may hold a newer key.
    secrets = [...new Set([...secrets, ...secretsOf(settings)])];
    return startProcess(launch, session);
  };
  const pool = createPool(settings, launcher, {
    onShortage(cap: number): void {
      const message = `Memory is short, so only ${cap} claude processes are kept for now.`;
      report?.({ level: "warn", event: "memory-short", message, detail: { cap } });
    },
  });
  const files = createFiles(settings, folders);
  const tracker = createBackgroundTracker();
  const jobs = createJobs();
  let report: Reporter | undefined;
  let nextProbeAt = 0;
  const driver = createDriver(settings, folders, files, pool, registry, tracker, (line) =>
    report?.(line),
  );

  const workspaces = createWorkspaces(settings, folders, (line) => report?.(line));

  /** Also retries a CLI that failed to start, because a node that is reported down may get no runs. */
  function health(): string | undefined {
    if (driver.cannotStart() && Date.now() >= nextProbeAt) {
      nextProbeAt = Number.POSITIVE_INFINITY;
      const done = (): void => {
        nextProbeAt = Date.now() + PROBE_INTERVAL_MS;
      };
      void jobs.start((signal) => driver.probe(undefined, signal).then(done, done));
    }
    return driver.health();
  }

  async function checkProfile(name: string): Promise<void> {
    await checkWorktrees(settings, folders, name);
    if (!openProfile(settings, folders, name).sandbox) return;
    const fault = await checkSandbox(buildEnvironment(process.env, {}, settings.env));
    if (fault) throw new Error(`claude.profiles.${name}.sandbox: ${fault}`);
  }

  function run(request: RunRequest): AsyncIterable<RunEvent> {
    const finish = (end: RunEnd): RunEnd => {
      const background = tracker.describe(request.conversation);
      return {
        ...end,
        ...(end.outcome === "failed" && {
          detail: scrub(end.detail, settings),
          summary: scrub(end.summary, settings),
        }),
        ...(background && { background }),
      };
    };
    // No turn starts while a terminal has the session, but a compaction may have been on its way.
    const perform: typeof driver.perform = async (job) => {
      const { conversation, sessionId } = request;
      const isHandedOver = !!sessionId && reservations.sessionOf(conversation) === sessionId;
      if (request.input === "compact" && isHandedOver) return STOPPED;
      return driver.perform(job);
    };
    return jobs.run(request, perform, finish);
  }

  return {
    reportsActivity: true,
    provider: "claude-cli",
    account: settings.account,
    model: settings.model,
    models: ["sonnet", "opus", "haiku"],
    efforts: EFFORTS,
    profiles: Object.keys(settings.profiles),
    run,
    lastInput: driver.lastInput,
    desk: createDesk(settings, folders, registry, reservations),
    health,
    redact: (text: string): string => redact(text, secrets),
    awaitBackground: tracker.wait,
    async endBackground(conversation: string): Promise<void> {
      await Promise.all(folders.sessionsOf(conversation).map(pool.endIdle));
      tracker.drop(conversation);
    },
    workspaces,
    readFile: files.readFile,
    saveFile: files.saveFile,

    profile(name: string): { hasWorkspace: boolean } | undefined {
      const profile = findProfile(settings, name);
      return profile && { hasWorkspace: profile.workspace !== undefined };
    },

    async skills(where: Workplace): Promise<Skill[]> {
      const own = openProfile(settings, folders, where.profile, where.conversation);
      // A worktree that is yet to be made will have the main checkout's skills.
      const isMissing = own.worktree && !isReady(own.worktree);
      const opened = isMissing ? openProfile(settings, folders, where.profile) : own;
      const profile = withNotes(opened, settings, where);
      const folder = profile.workspace ?? profile.notes?.folder;
      // The reader brings a YAML parser, which most bots never need.
      return folder ? (await import("./profile/skills.js")).readSkills(folder) : [];
    },

    async start({ likely, report: reporter } = {}): Promise<void> {
      report = reporter;
      await jobs.start(async (signal) => {
        const count = await registry.endOrphans();
        if (count > 0) {
          const message = `Ended ${count} claude process(es) that an earlier run left behind.`;
          report?.({ level: "info", event: "orphans-ended", message, detail: { count } });
        }
        for (const name of Object.keys(settings.profiles)) await checkProfile(name);
        await driver.probe(likely, signal);
      });
      workspaces.start();
    },

    async forget(conversation: string, only?: ForgetOnly): Promise<void> {
      const isTaken = (sessionId: string | undefined): boolean =>
        !only || (sessionId !== undefined && overlaps(folders, sessionId, only));
      await jobs.stop(
        (request) => request.conversation === conversation && isTaken(request.sessionId),
      );
      const sessions = folders.sessionsOf(conversation).filter(isTaken);
      await pool.end((slot) =>
        only ? sessions.includes(slot.sessionId) : slot.conversation === conversation,
      );
      if (!only) tracker.drop(conversation);
      // A terminal that stayed open would write the session's file anew.
      if (sessions.some((id) => id === reservations.sessionOf(conversation)))
        await reservations.recall(conversation);
      await registry.endOthersOn(sessions);
      await eraseInbox(folders.inboxOf(conversation), only);
      await eraseNotes(notesFolder(settings, conversation), only);
      await eraseSessions(folders, conversation, sessions);
      await workspaces.forget(conversation, only);
    },

    prune: (conversations) =>
      pruneSessions(folders, conversations, Date.now() - settings.keepSessionDays * DAY_MS),

    async close(): Promise<void> {
      await jobs.close();
      await pool.close();
      await workspaces.close();
    },
  };
}
