// A worktree is on one machine's disk. Another machine would work on different files, so it says so.

import { codeSpan } from "../../text/quote.js";
import { fill } from "../kernel/settings.js";
import { record, type Step } from "../kernel/step.js";
import { answerRequest, handled } from "../queue/answer.js";
import { nextRequest } from "../queue/requests.js";
import { endTurn } from "../turn/end-turn.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { ChangeSettings } from "./settings.js";

export const ELSEWHERE = "worktree-elsewhere";

type Here = Pick<Situation, "machine" | "takesSnapshots"> & {
  policy: ChangeSettings & { profile?: string | undefined };
};

const isElsewhere = ({ changes }: Pick<State, "changes">, here: Here): boolean =>
  here.takesSnapshots &&
  changes.worktrees.some((it) => it.profile === here.policy.profile && it.machine !== here.machine);

/** The step that refuses the open turn or the next request, if the worktree is on another machine. */
export function refuseElsewhere(state: State, situation: Situation): Step<NewEntry> | undefined {
  if (!isElsewhere(state, situation) || situation.run !== "none") return undefined;
  const { now, policy } = situation;
  const notice = policy.notices.worktreeElsewhere;
  if (state.turn) return record(...endTurn(state, { reason: ELSEWHERE, notice }, now));
  const request = nextRequest(state, situation);
  if (request?.type === "message" && !request.addressed)
    return record(handled([request], "unaddressed", now));
  if (request?.type !== "message" && request?.type !== "prompt") return undefined;
  return record(...answerRequest(request, ELSEWHERE, notice, now));
}

/** The lines of `/status` about the project. */
export function describeProject(
  state: Pick<State, "changes">,
  situation: Here & Pick<Situation, "workspace">,
): string[] {
  const { workspace, policy } = situation;
  if (!workspace) return [];
  const project = fill(policy.notices.statusProject, { project: codeSpan(workspace.project) });
  if (isElsewhere(state, situation)) return [project, policy.notices.worktreeElsewhere];
  if (!workspace.repository) return [project];
  const { branch, changedFiles } = workspace.repository;
  const values = { branch: codeSpan(branch), count: String(changedFiles) };
  return [project, fill(policy.notices.statusBranch, values)];
}
