// The Workspaces port, on git.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import {
  describeError,
  type ForgetOnly,
  type Reporter,
  type TurnChanges,
  type UndoPlan,
  type Workplace,
  type Workspaces,
} from "@turnkeeper/core/adapter";
import { RECURSIVELY } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import { openProfile } from "../profile/profile.js";
import type { Folders } from "../session/folders.js";
import {
  type Change,
  changesOf,
  hasChangesIn,
  inWorkspace,
  patchOf,
  summarise,
} from "./changes.js";
import { readable } from "./git.js";
import { folderOf, foldersOf } from "./layout.js";
import { findTop, openRepository, prefixOf, type RepositoryLayout } from "./repository.js";
import {
  firstSnapshot,
  openStore,
  type Snapshot,
  type Store,
  statsOf,
  takeSnapshot,
} from "./snapshots.js";
import { isDenied, type Project, statusOf } from "./status.js";
import { keepTurns, pruneTurns, readTurn, saveTurn, type TurnRecord } from "./turns.js";
import { planUndo, recoveryCommand, restore } from "./undo.js";
import { gitFor, PROJECT, removeIfMerged } from "./worktree.js";

export interface GitWorkspaces extends Workspaces {
  forget(conversation: string, only: ForgetOnly | undefined): Promise<void>;
  /** Removes, now and once a day, the snapshots and the merged worktrees that have long gone unused. */
  start(): void;
  close(): Promise<void>;
}

interface Compared {
  changes: Change[];
  summary: TurnChanges;
  after: Snapshot;
  record: TurnRecord;
}

const DAY_MS = 24 * 3_600_000;
const UNUSED_AFTER_MS = 14 * DAY_MS;

const isUnused = (path: string): boolean =>
  (statsOf(path)?.mtimeMs ?? Infinity) < Date.now() - UNUSED_AFTER_MS;

export function createWorkspaces(
  settings: Settings,
  folders: Folders,
  report: Reporter,
): GitWorkspaces {
  const lastTasks = new Map<string, Promise<unknown>>();
  /** Where each main checkout keeps its index and its excludes, which saves a turn one call of git. */
  const layouts = new Map<string, RepositoryLayout>();
  let sweeping = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  /** A store has one index, so its tasks run one after the other. */
  function serially<T>(dir: string, task: () => Promise<T>): Promise<T> {
    const result = (lastTasks.get(dir) ?? Promise.resolve()).then(task, task);
    const leave = (): void => void (lastTasks.get(dir) === result && lastTasks.delete(dir));
    lastTasks.set(dir, result);
    result.then(leave, leave);
    return result;
  }

  function open({ conversation, profile: name }: Workplace): { project: Project; dir: string } {
    const { workspace, ...profile } = openProfile(settings, folders, name, conversation);
    if (!workspace) throw new Error("The profile has no workspace.");
    const dir = folderOf(folders, "snapshots", conversation, workspace);
    return { project: { ...profile, workspace }, dir };
  }

  /** Runs `task` on a turn's record, if the store still has one. */
  async function withTurn<T>(
    [where, turn, signal]: Parameters<Workspaces["end"]>,
    task: (store: Store, record: TurnRecord, project: Project) => Promise<T>,
  ): Promise<T | undefined> {
    const { project, dir } = open(where);
    return serially(dir, async () => {
      const record = await readTurn(dir, turn);
      if (!record) return undefined;
      const prefix = prefixOf(record.top, project.workspace);
      return task(openStore(gitFor(settings, signal), dir, record.top, prefix), record, project);
    });
  }

  /** Runs `task` on what a turn has changed, if the store has both of that turn's snapshots. */
  const withChanges = <T>(
    args: Parameters<Workspaces["end"]>,
    task: (store: Store, turn: Compared) => Promise<T>,
  ): Promise<T | undefined> =>
    withTurn(args, async (store, record, project) => {
      const { before, after } = record;
      if (!after) return undefined;
      const changes = await changesOf(store, { before, after });
      const isHidden = (path: string): boolean => isDenied(project, path);
      const summary = await summarise(store, { before, after }, changes, isHidden);
      return task(store, { changes, summary, after, record });
    });

  const undo = (
    args: Parameters<Workspaces["undo"]>,
    applies: boolean,
  ): Promise<UndoPlan | undefined> =>
    withChanges(args, async (store, { changes, summary, after, record }) => {
      const { restorations, conflicts } = await planUndo(store, changes, after);
      if (applies && conflicts.length === 0) {
        // The snapshot becomes the only copy of these files, so pruning must count it as the newest.
        await saveTurn(store.dir, { ...record, at: Date.now() });
        await restore(store, restorations);
      }
      return {
        ...summary,
        conflicts: conflicts.map((path) => readable(inWorkspace(store, path))),
        recovery: recoveryCommand(store, after, settings.dir),
      };
    });

  /** A worktree that cannot be checked may have work, and so stays. */
  async function removeWorktree(folder: string): Promise<void> {
    const why = await removeIfMerged(gitFor(settings), folder).then(
      (isGone) => (isGone ? undefined : "it has uncommitted or unmerged work"),
      (error: unknown) => `it could not be checked: ${describeError(error)}`,
    );
    const message = `The worktree in ${folder} is kept, because ${why}.`;
    if (why) report({ level: "warn", event: "worktree-kept", message });
  }

  async function removeUnused(): Promise<void> {
    for (const dir of foldersOf(folders, "snapshots"))
      await serially(dir, async () => isUnused(join(dir, "turns")) && rm(dir, RECURSIVELY));
    for (const folder of foldersOf(folders, "worktrees"))
      if (isUnused(join(folder, PROJECT))) await removeWorktree(folder);
  }

  return {
    status: async (where, signal) => statusOf(gitFor(settings, signal), open(where).project),

    async begin(where, turn, signal) {
      const { project, dir } = open(where);
      const top = project.worktree?.top ?? findTop(project.workspace);
      if (!top) return undefined;
      const git = gitFor(settings, signal);
      await serially(dir, async () => {
        const store = openStore(git, dir, top, prefixOf(top, project.workspace));
        const repository = layouts.get(top) ?? (await openRepository(git, top));
        // A worktree that is made anew may get another git folder.
        if (repository.gitDir === join(top, ".git")) layouts.set(top, repository);
        const before = await firstSnapshot(git, store, repository);
        await saveTurn(dir, { turn, since: Date.now(), at: Date.now(), top, before });
        await pruneTurns(git, dir);
      });
      return { isWorktree: project.worktree !== undefined };
    },

    async end(...args) {
      const hasChanges = await withTurn(args, async (store, record) => {
        const after = await takeSnapshot(store);
        const hasChanges = await hasChangesIn(store, { ...record, after });
        await saveTurn(store.dir, { ...record, at: Date.now(), after, hasChanges });
        return hasChanges;
      });
      // Without its first snapshot, the turn may have changed anything.
      return hasChanges ?? true;
    },

    diff: (...args) =>
      withChanges(args, async (store, { changes, summary }) => ({
        ...summary,
        patch: await patchOf(store, changes, summary.files),
      })),

    planUndo: (...args) => undo(args, false),
    undo: (...args) => undo(args, true),

    async forget(conversation, only): Promise<void> {
      const isSpared = ({ since, at }: TurnRecord): boolean =>
        only !== undefined && (since >= only.before || at < (only.from ?? 0));
      for (const dir of foldersOf(folders, "snapshots", conversation))
        await serially(dir, () =>
          only
            ? keepTurns(gitFor(settings), dir, (all) => all.filter(isSpared))
            : rm(dir, RECURSIVELY),
        );
      if (only) return;
      for (const folder of foldersOf(folders, "worktrees", conversation))
        await removeWorktree(folder);
    },

    start(): void {
      const sweep = (): void => {
        sweeping = sweeping.then(removeUnused).catch((error: unknown) => {
          const message = `Unused snapshots could not be removed: ${describeError(error)}`;
          report({ level: "warn", event: "snapshots-kept", message });
        });
      };
      sweep();
      timer ??= setInterval(sweep, DAY_MS).unref();
    },

    async close(): Promise<void> {
      clearInterval(timer);
      await sweeping;
    },
  };
}
