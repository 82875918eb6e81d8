import type { TranscriptMessage } from "../format.js";
import { type JoinedReply, withoutCopies } from "../replies/copies.js";
import type { Row } from "../rows/row.js";
import { eventsOf, type Reply, type TurnEvent } from "./events.js";

export interface ReadingOptions {
  /**
   * If true, only the bot's delivered messages are kept. Use this for a chat that only the message
   * tool reaches, where the model's other text is private.
   */
  sentOnly?: boolean | undefined;
}

/** One input and the bot's replies to it. */
export interface Turn {
  messages: TranscriptMessage[];
  /** Every reply as the rows record it, copies included. */
  replies: readonly JoinedReply[];
  /**
   * True if the turn began with a group's message that did not address the bot, and needs no
   * answer.
   */
  ambient: boolean;
  /** True if the prompt said that only the message tool reaches the chat. */
  toolOnly: boolean;
  /** True if OpenClaw recorded that it held a reply back. */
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
  /**
   * Takes the next row, or `undefined` after the last. Returns a turn once the turn is complete.
   */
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
