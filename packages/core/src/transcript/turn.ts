import { type JoinedReply, withoutCopies } from "./copies.js";
import { eventsOf, type Reply, type TurnEvent } from "./events.js";
import type { TranscriptMessage } from "./format.js";
import type { Row } from "./row.js";

export interface ReadingOptions {
  /** Of the bot's words, keep only those that were sent: its text is private in a tool-only chat. */
  sentOnly?: boolean | undefined;
}

/** One turn, read. */
export interface Turn {
  messages: TranscriptMessage[];
  /** As the rows have them, copies included. */
  replies: readonly JoinedReply[];
  /** It began with talk in the room, which needs no answer. */
  ambient: boolean;
  /** The prompt said that only the message tool reaches the chat. */
  toolOnly: boolean;
  /** OpenClaw noted that it held a reply back. */
  suppressed: boolean;
}

export const isDelivery = ({ source }: Reply): boolean => source === "send" || source === "mirror";

/** The replies of a turn's rows, with the text blocks of one model message as one reply. */
function repliesOf(rows: readonly (readonly TurnEvent[])[]): JoinedReply[] {
  const failed = new Set(rows.flat().flatMap((e) => (e.type === "failed" ? [e.call] : [])));
  const replies: { reply: Reply; row: number; blocks: string[] }[] = [];
  for (const [row, events] of rows.entries()) {
    for (const reply of events) {
      if (reply.type !== "reply") continue;
      if (reply.source === "send" && reply.id !== undefined && failed.has(reply.id)) continue;
      const last = replies.at(-1);
      const isText = reply.source === "text" && last?.reply.source === "text";
      const goesOn = reply.id !== undefined && reply.id === last?.reply.id;
      if (isText && (row === last.row || (goesOn && reply.text !== last.blocks.at(-1)))) {
        last.blocks.push(reply.text);
      } else replies.push({ reply, row, blocks: [reply.text] });
    }
  }
  return replies.map(({ reply, blocks }) => ({ ...reply, blocks, text: blocks.join("\n\n") }));
}

function readTurn(rows: readonly (readonly TurnEvent[])[], { sentOnly }: ReadingOptions): Turn {
  const events = rows.flat();
  const input = events.find((event) => event.type === "input");
  const all = repliesOf(rows);
  const replies = sentOnly ? all.filter(isDelivery) : all;
  const kept = withoutCopies(replies).map(
    ({ text, at }): TranscriptMessage => ({
      role: "assistant",
      text,
      ...(at !== undefined && { at }),
    }),
  );
  return {
    messages: [...(input?.messages ?? []), ...kept],
    replies,
    ambient: input?.ambient ?? false,
    toolOnly: input?.toolOnly ?? false,
    suppressed: events.some(({ type }) => type === "suppressed"),
  };
}

/** Gathers the rows of the active branch into turns. */
export interface TurnReader {
  /** Takes the next row, or `undefined` after the last. Gives the turn that this completes. */
  push(row: Row | undefined): Turn | undefined;
}

export function readTurns(
  order: "oldest-first" | "newest-first",
  options: ReadingOptions,
): TurnReader {
  let rows: TurnEvent[][] = [];
  function flush(): Turn | undefined {
    const gathered = order === "newest-first" ? rows.reverse() : rows;
    rows = [];
    return gathered.length > 0 ? readTurn(gathered, options) : undefined;
  }
  return {
    push(row: Row | undefined): Turn | undefined {
      if (!row) return flush();
      const events = eventsOf(row);
      const startsTurn = events.some(({ type }) => type === "input");
      const previous = startsTurn && order === "oldest-first" ? flush() : undefined;
      if (events.length > 0) rows.push(events);
      return startsTurn && order === "newest-first" ? flush() : previous;
    },
  };
}
