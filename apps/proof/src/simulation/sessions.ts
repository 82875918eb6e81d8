// The simulated agent's session files, which outlive the bot's crashes.

import type { LastInput } from "@turnkeeper/core";
import type { ForgetOnly } from "@turnkeeper/core/adapter";
import type { Random } from "../random.js";

/** One run in a session's file. `task` is the scheduled task that the run was working on. */
type StoredRun = LastInput & {
  history: string;
  recalled: string;
  task: string | undefined;
  writtenAt: number;
};

export interface Sessions {
  /** Each session's runs, by the session's id. */
  runs: Map<string, StoredRun[]>;
  /** Resumes the session with this id, or begins one. Now and then a session is found to be lost. */
  open(id: string | undefined): { id: string; before: StoredRun[] } | undefined;
  /** Now and then a session is found to have lost its last run. */
  lastInput(id: string): LastInput | undefined;
  /** Only chat `a` is ever erased, and only that chat has sessions in the seeds that erase. */
  forget(only: ForgetOnly | undefined): Promise<void>;
}

export function createSessions(random: Random): Sessions {
  const runs = new Map<string, StoredRun[]>();
  let count = 0;
  return {
    runs,
    open(id) {
      if (id === undefined) return { id: `s${++count}`, before: [] };
      if (random.chance(0.05)) runs.delete(id);
      const before = runs.get(id);
      return before && { id, before };
    },
    lastInput(id) {
      const stored = runs.get(id) ?? [];
      if (stored.length > 1 && random.chance(0.15)) stored.pop();
      const last = stored.at(-1);
      return last && { at: last.at, answered: last.answered };
    },
    async forget({ from = 0, before } = { before: Infinity }): Promise<void> {
      for (const [id, stored] of runs)
        if ((stored[0]?.at ?? 0) < before && (stored.at(-1)?.writtenAt ?? 0) >= from)
          runs.delete(id);
    },
  };
}
