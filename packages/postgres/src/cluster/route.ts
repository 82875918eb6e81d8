/** A worker that has not been heard from for this long is offered nothing. */
export const ALIVE = "seen_at > now() - interval '5 seconds'";

export interface Peer {
  node: string;
  machine: string;
  holds: number;
  hasRoom: boolean;
}

/** A node with fewer holds than this never counts as far busier than another. */
const FEW_HOLDS = 8;

/**
 * The node to offer a conversation to: the one that has it warm, or else one with the same disk,
 * unless that node is full or far busier than another. Otherwise the nodes take turns.
 */
export function chooseNode(
  last: { node: string | null; machine: string | null },
  peers: readonly Peer[],
  turn: number,
): string | undefined {
  const open = peers.filter(({ hasRoom }) => hasRoom);
  const least = Math.min(...open.map(({ holds }) => holds));
  const notBusy = open.filter(({ holds }) => holds <= FEW_HOLDS + 2 * least);
  const sameDisk = notBusy.filter(({ machine }) => machine === last.machine);
  const warm = sameDisk.filter(({ node }) => node === last.node);
  const choices = [warm, sameDisk, notBusy].find(({ length }) => length > 0) ?? [];
  return choices[turn % choices.length]?.node;
}
