import type { Entry } from "@turnkeeper/core/internal";

/** What the journal says of one part that the bot sent, or tried to send. */
export interface SentPart {
  text: string;
  /** For a notice: the ids of the messages that the notice answers. */
  noticeFor?: string[] | undefined;
  /** The platform's id, where the outcome is known. */
  id?: string | undefined;
  /** How often the part was sent again and recorded as a possible duplicate. */
  resends: number;
  unconfirmed: boolean;
}

const messageIds = (seqs: readonly number[], at: ReadonlyMap<number, Entry>): string[] =>
  seqs.flatMap((seq) => {
    const entry = at.get(seq);
    return entry?.type === "message" ? [entry.message.id] : [];
  });

/** The ids of the messages that joined a running turn. */
export function steeringIds(journal: readonly Entry[]): string[] {
  const seqs = journal.flatMap((entry) => (entry.type === "steered" ? entry.requests : []));
  return messageIds(seqs, new Map(journal.map((entry) => [entry.seq, entry])));
}

/** The ids of the messages whose turn began at least this many runs. */
export function idsWithRuns(journal: readonly Entry[], least: number): string[] {
  const turns: { requests: number[]; runs: number }[] = [];
  for (const entry of journal) {
    const turn = turns.at(-1);
    if (entry.type === "turn-started") turns.push({ requests: entry.requests, runs: 0 });
    if (entry.type === "run-started" && turn) turn.runs++;
  }
  const seqs = turns.filter(({ runs }) => runs >= least).flatMap(({ requests }) => requests);
  return messageIds(seqs, new Map(journal.map((entry) => [entry.seq, entry])));
}

export function sentParts(journal: readonly Entry[]): SentPart[] {
  const at = new Map(journal.map((entry) => [entry.seq, entry]));
  const parts: SentPart[] = [];
  let resends = 0;
  /** The requests of each turn, by the turn's `seq`. */
  const turns = new Map<number, number[]>();
  let requests: number[] = [];
  for (const entry of journal) {
    if (entry.type === "turn-started") {
      requests = [...entry.requests];
      turns.set(entry.seq, requests);
    }
    if (entry.type === "steered") requests.push(...entry.requests);
    if (entry.type === "send-deferred" && entry.mayDouble) resends++;
    if (entry.type !== "part-ended") continue;
    const reply = at.get(entry.reply);
    if (reply?.type !== "reply") throw new Error(`Entry ${entry.seq} points at no reply.`);
    const asked = turns.get(reply.turn ?? 0);
    const ids = asked ? messageIds(asked, at) : [reply.key.replace(/#\d+$/, "")];
    parts.push({
      text: reply.text.split("\n\n")[entry.part] ?? "",
      noticeFor: reply.source === "notice" ? ids : undefined,
      id: entry.id,
      resends,
      unconfirmed: entry.outcome === "unconfirmed",
    });
    resends = 0;
  }
  return parts;
}
