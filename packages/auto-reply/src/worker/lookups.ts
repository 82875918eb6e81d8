// Some commands are answered from more than the state. That is read only while such a command waits.

import { listSessions, type Situation } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { listSkills } from "../skills.js";

type Found = Pick<Situation, "skills" | "sessions">;

export function createLookups(): {
  found(): Found;
  refresh(conversation: Conversation): Promise<void>;
} {
  let found: Found = { skills: [], sessions: undefined };
  let foundAt: number | undefined;
  return {
    found: () => found,
    async refresh({ scope, id, journal, situation, forModel }): Promise<void> {
      const { state } = journal;
      if (foundAt === state.seq) return;
      const waits = (name: string): boolean =>
        state.queue.requests.some((it) => it.type === "command" && it.command.name === name);
      const needsSessions = waits("sessions") || (waits("resume") && !state.turn);
      found = {
        skills: waits("help") ? await listSkills(scope, id, situation().policy) : [],
        sessions: needsSessions
          ? await listSessions(state, (range) => journal.read(range).then(forModel))
          : undefined,
      };
      foundAt = state.seq;
    },
  };
}
