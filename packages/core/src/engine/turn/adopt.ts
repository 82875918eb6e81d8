import type { Turn } from "./state.js";

/**
 * Whether the run should take over the turn that the runner began when background work ended. A
 * rerun or a nudge cannot, because the first run has used that turn up.
 */
export const adoptsTurn = ({ cause, interrupted, nudged }: Turn): boolean =>
  cause?.background === true && !interrupted && !nudged;
