import type { Setup } from "../../ports/runner.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Grant } from "./entries.js";
import type { Permissions } from "./state.js";

interface Agent {
  runner: string;
  policy: Pick<ChatPolicy, "profile" | "unconfirmedUpTo">;
}

/** The runner and the profile for which a grant is made now. */
export const grantFor = ({ runner, policy }: Agent): Grant => ({ runner, profile: policy.profile });

export const holdsFor = (grant: Grant, { runner, policy }: Agent): boolean =>
  grant.profile === policy.profile && (grant.runner ?? runner) === runner;

/** The mode and the rules that a run gets. */
export function granted(
  { permissions: { mode, rules } }: { permissions: Permissions },
  agent: Agent,
): Pick<Setup, "mode" | "rules"> {
  // A restored backup may bring back a right that was revoked since, so the operator confirms it.
  const isConfirmed = ({ at }: { at: number }): boolean =>
    at > (agent.policy.unconfirmedUpTo ?? -Infinity);
  const inForce = rules.filter((it) => holdsFor(it, agent) && isConfirmed(it));
  const hasMode =
    mode && holdsFor(mode, agent) && (mode.mode !== "acceptEdits" || isConfirmed(mode));
  return {
    mode: hasMode ? mode.mode : undefined,
    rules: inForce.length > 0 ? inForce.map(({ rule }) => rule) : undefined,
  };
}
