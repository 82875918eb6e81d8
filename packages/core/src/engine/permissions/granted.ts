import type { Setup } from "../../ports/runner.js";
import type { ChatPolicy } from "../kernel/settings.js";
import type { Grant } from "./entries.js";
import type { Permissions } from "./state.js";

interface Agent {
  runner: string;
  policy: Pick<ChatPolicy, "profile" | "unconfirmedUpTo" | "withdrawnUpTo">;
}

/** The runner and the profile for which a grant is made now. */
export const grantFor = ({ runner, policy }: Agent): Grant => ({ runner, profile: policy.profile });

export const holdsFor = (grant: Grant, { runner, policy }: Agent): boolean =>
  grant.profile === policy.profile && (grant.runner ?? runner) === runner;

/** A restored backup may bring back a right that was revoked since, so the operator confirms it. */
const isConfirmed = ({ at }: { at: number }, { policy }: Agent): boolean =>
  at >= Math.max(policy.unconfirmedUpTo ?? 0, policy.withdrawnUpTo ?? 0);

export const rulesInForce = ({ rules }: Permissions, agent: Agent): Permissions["rules"] =>
  rules.filter((it) => holdsFor(it, agent) && isConfirmed(it, agent));

/** The mode and the rules that a run gets. */
export function granted(
  { permissions }: { permissions: Permissions },
  agent: Agent,
): Pick<Setup, "mode" | "rules"> {
  const { mode } = permissions;
  const rules = rulesInForce(permissions, agent).map(({ rule }) => rule);
  const hasMode =
    mode && holdsFor(mode, agent) && (mode.mode !== "acceptEdits" || isConfirmed(mode, agent));
  return { mode: hasMode ? mode.mode : undefined, rules: rules.length > 0 ? rules : undefined };
}
