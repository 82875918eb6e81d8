/** A worker that has not been heard from for this long is offered nothing. */
export const ALIVE = "seen_at > now() - interval '5 seconds'";

export interface Peer {
  node: string;
  machine: string;
  holds: number;
  hasRoom: boolean;
}

/** Below this many holds a node is not worth relieving. */
const SLACK = 8;

/**
 * The node to offer a conversation to: the one that has it warm, or else one with the same disk,
 * unless that is full or far busier than another. Failing those, each node in `turn`.
 */
export function chooseNode(
  last: { node: string | null; machine: string | null },
  peers: readonly Peer[],
  turn: number,
): string | undefined {
  const open = peers.filter(({ hasRoom }) => hasRoom);
  const least = Math.min(...open.map(({ holds }) => holds));
  const fit = open.filter(({ holds }) => holds <= SLACK + 2 * least);
  const sameDisk = fit.filter(({ machine }) => machine === last.machine);
  const warm = sameDisk.filter(({ node }) => node === last.node);
  const choices = [warm, sameDisk, fit].find(({ length }) => length > 0) ?? [];
  return choices[turn % choices.length]?.node;
}
