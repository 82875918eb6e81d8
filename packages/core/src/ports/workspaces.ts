/** Says which folder a conversation works in. */
export interface Workplace {
  conversation: string;
  notes?: boolean | undefined;
  profile?: string | undefined;
}

/**
 * Shows and takes back what turns did to the files of a workspace. All of it is on this machine's
 * disk. `turn` is the caller's number for a turn, and each path is relative to the workspace.
 */
export interface Workspaces {
  status(where: Workplace, signal: AbortSignal): Promise<WorkspaceStatus>;
  /** Records the files before a turn acts. Resolves to nothing if the workspace has no repository. */
  begin(
    where: Workplace,
    turn: number,
    signal: AbortSignal,
  ): Promise<{ isWorktree: boolean } | undefined>;
  /** Records the files after the turn, and says whether they differ. A later call replaces the record. */
  end(where: Workplace, turn: number, signal: AbortSignal): Promise<boolean>;
  /** This and the next two resolve to nothing if the turn's snapshots are gone. */
  diff(where: Workplace, turn: number, signal: AbortSignal): Promise<TurnDiff | undefined>;
  /** Says what `undo` would do, and changes nothing. */
  planUndo(where: Workplace, turn: number, signal: AbortSignal): Promise<UndoPlan | undefined>;
  /** Changes nothing if there is a conflict. After a crash, calling it again finishes the work. */
  undo(where: Workplace, turn: number, signal: AbortSignal): Promise<UndoPlan | undefined>;
}

export interface WorkspaceStatus {
  project: string;
  /** Absent if the workspace has no repository. */
  repository?: { branch: string; changedFiles: number } | undefined;
}

export interface ChangedFile {
  path: string;
  change: "added" | "modified" | "deleted" | "renamed";
  /** The path before a rename. */
  from?: string | undefined;
  /** Absent for a binary file. */
  lines?: { added: number; removed: number } | undefined;
}

export interface TurnChanges {
  files: ChangedFile[];
  /** How many more files changed, which the profile forbids reading. */
  hidden: number;
  /** Files and folders that changed too, but are in no snapshot because they are ignored or too large. */
  leftOut: string[];
}

export interface TurnDiff extends TurnChanges {
  /** A unified diff of `files`. Absent if it is too large to produce. */
  patch?: Uint8Array | undefined;
}

export interface UndoPlan extends TurnChanges {
  /** The files in which a later edit overlaps the turn's. */
  conflicts: string[];
  /**
   * A shell command that prints a file as the turn left it, with `FILE` in place of the path. It is
   * run in the runner's data folder. The chat sees it, so it must hold no absolute path.
   */
  recovery?: string | undefined;
}
