import type { Skill, Workplace } from "@turnkeeper/core";
import type { Policy } from "@turnkeeper/core/internal";
import type { BotScope } from "./scope.js";
import { reportFault } from "./supervision/faults.js";
import { DEADLINES, supervise } from "./supervision/supervise.js";

/** The skills of a chat's project. If the runner cannot list them, the chat goes on without. */
export async function listSkills(
  scope: BotScope,
  id: string,
  { agent, profile, notes }: Pick<Policy, "agent" | "profile" | "notes">,
): Promise<readonly Skill[]> {
  const where: Workplace = { conversation: id, profile, notes };
  const ask = async (): Promise<readonly Skill[]> =>
    (await scope.runners.of(agent).skills?.(where)) ?? [];
  return supervise("Listing the skills", DEADLINES.lastInput, ask).catch((error: unknown) => {
    const what = "the project's skills could not be read";
    reportFault({ scope, id }, { level: "warn", event: "skills-failed", what }, error);
    return [];
  });
}
