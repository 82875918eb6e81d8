/** What the journal says of one part that the bot sent, or tried to send. */
import type { Entry } from "@turnkeeper/core/internal";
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

export function sentParts(journal: readonly Entry[]): SentPart[] {
  const at = new Map(journal.map((entry) => [entry.seq, entry]));
  const parts: SentPart[] = [];
  let resends = 0;
  for (const entry of journal) {
    if (entry.type === "send-deferred" && entry.mayDouble) resends++;
    if (entry.type !== "part-ended") continue;
    const reply = at.get(entry.reply);
    if (reply?.type !== "reply") throw new Error(`Entry ${entry.seq} points at no reply.`);
    const turn = at.get(reply.turn ?? 0);
    const ids =
      turn?.type === "turn-started"
        ? turn.requests.flatMap((seq) => {
            const request = at.get(seq);
            return request?.type === "message" ? [request.message.id] : [];
          })
        : [reply.key.replace(/#\d+$/, "")];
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
