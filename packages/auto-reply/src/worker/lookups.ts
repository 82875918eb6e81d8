// Some commands need facts that the state lacks, such as the list of earlier sessions. Those facts
// are read only while such a command waits.

import { listSessions, type Situation } from "@turnkeeper/core/internal";
import { readStatus } from "../effects/changes/snapshots.js";
import type { Conversation } from "../scope.js";
import { listSkills } from "../skills.js";

type Found = Pick<Situation, "skills" | "sessions" | "workspace">;

export function createLookups(): {
  found(): Found;
  refresh(conversation: Conversation): Promise<void>;
} {
  let found: Found = { skills: [], sessions: undefined, workspace: undefined };
  let foundAt: number | undefined;
  return {
    found: () => found,
    async refresh(conversation): Promise<void> {
      const { scope, id, journal, situation, forModel } = conversation;
      const { state } = journal;
      if (foundAt === state.seq) return;
      const waits = (name: string): boolean =>
        state.queue.requests.some((it) => it.type === "command" && it.command.name === name);
      const needsSessions = waits("sessions") || (waits("resume") && !state.turn);
      found = {
        skills: waits("help") ? await listSkills(scope, id, situation().policy) : [],
        workspace: waits("status") ? await readStatus(conversation) : undefined,
        sessions: needsSessions
          ? await listSessions(
              state,
              (range) => journal.read(range).then(forModel),
              scope.bot.handle,
            )
          : undefined,
      };
      foundAt = state.seq;
    },
  };
}
