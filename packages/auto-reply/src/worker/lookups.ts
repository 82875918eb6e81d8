// Some commands are answered from more than the state. That is read only while such a command waits.

import type { Situation } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { listSkills } from "../skills.js";

type Found = Pick<Situation, "skills">;

export function createLookups(): {
  found(): Found;
  refresh(conversation: Conversation): Promise<void>;
} {
  let found: Found = { skills: [] };
  return {
    found: () => found,
    async refresh({ scope, id, journal, situation }): Promise<void> {
      const waits = (name: string): boolean =>
        journal.state.queue.requests.some(
          (it) => it.type === "command" && it.command.name === name,
        );
      found = { skills: waits("help") ? await listSkills(scope, id, situation().policy) : [] };
    },
  };
}
