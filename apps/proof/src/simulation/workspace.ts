// A simulated project, in which each payment leaves a file. Its snapshots outlive the bot's crashes.

import type { UndoPlan, Workspaces } from "@turnkeeper/core";
import type { Life } from "./life.js";

export interface Project {
  files: Set<string>;
  /** The part of the runner that one life of the bot calls. */
  workspaces(life: Life): Workspaces;
}

export function createProject(): Project {
  const files = new Set<string>();
  const turns = new Map<number, { before: Set<string>; added: string[] }>();

  function planOf(turn: number): UndoPlan | undefined {
    const added = turns.get(turn)?.added.map((path) => ({ path, change: "added" as const }));
    return added && { files: added, hidden: 0, leftOut: [], conflicts: [] };
  }

  const workspaces = (life: Life): Workspaces => ({
    status: async () => ({ project: "sim" }),
    async begin(_, turn) {
      await life.sleep(20);
      turns.set(turn, { before: new Set(files), added: [] });
      return { isWorktree: true };
    },
    async end(_, turn) {
      await life.sleep(20);
      const before = turns.get(turn)?.before ?? files;
      const added = [...files].filter((path) => !before.has(path));
      turns.set(turn, { before, added });
      return added.length > 0;
    },
    diff: (_, turn) => life.sleep(20).then(() => planOf(turn)),
    planUndo: (_, turn) => life.sleep(20).then(() => planOf(turn)),
    async undo(_, turn) {
      for (const path of turns.get(turn)?.added ?? []) {
        await life.sleep(300);
        files.delete(path);
      }
      return planOf(turn);
    },
  });
  return { files, workspaces };
}
