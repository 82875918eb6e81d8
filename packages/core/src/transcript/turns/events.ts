import type { TranscriptMessage } from "../format.js";
import { spokenByModel } from "../replies/model-text.js";
import {
  type Block,
  blocksOf,
  extractTextMessageContent,
  sentText,
  textOf,
  withoutCommentary,
} from "../rows/content.js";
import { isMirror, type Row, type RowMessage } from "../rows/row.js";
import { readInput } from "../unwrap/input.js";
import { directiveIn } from "../unwrap/metadata.js";

export interface Reply {
  type: "reply";
  /**
   * Who recorded the reply: the model as `text` or as a `send` through the message tool, or
   * OpenClaw as the `mirror` of a delivery or as a message that it `injected` itself.
   */
  source: "text" | "send" | "mirror" | "injected";
  text: string;
  at: number | undefined;
  /** A mirror's idempotency key, a send's tool call id, or the id of a text's model message. */
  id: string | undefined;
  /** The id of the OpenClaw run that wrote the reply. */
  run: string | undefined;
  /**
   * True for OpenClaw's record of a whole CLI run, which may repeat texts that have their own rows.
   */
  isRunRecord: boolean;
}

/** What a row means, in either format. An `input` starts a turn. */
export type TurnEvent =
  | { type: "input"; messages: TranscriptMessage[]; toolOnly: boolean; ambient: boolean }
  | Reply
  | { type: "failed"; call: string }
  | { type: "suppressed" };

function timeOf({ timestamp, message }: Row): number | undefined {
  const at = new Date(message?.timestamp ?? timestamp ?? Number.NaN).getTime();
  return Number.isNaN(at) ? undefined : at;
}

/**
 * The CLI gives this error to a tool call that a crash cut short. The message may have been sent.
 */
const UNKNOWN_OUTCOME = /outcome is unknown/i;

function failures(blocks: readonly Block[]): TurnEvent[] {
  return blocks.flatMap(({ is_error, tool_use_id: call, content }): TurnEvent[] =>
    is_error && call && !UNKNOWN_OUTCOME.test(extractTextMessageContent(content) ?? "")
      ? [{ type: "failed", call }]
      : [],
  );
}

/** OpenClaw stores a group's message that did not address the bot as `#id sender: text`. */
const ROOM_EVENT = /^#(\S{1,100}) [^\n]{1,200}?: /;

/**
 * Removes that prefix only if its id is the row's own message id, since a person may type the same.
 */
function withoutRoomPrefix(text: string, { message }: Row): string {
  const [prefix, id] = ROOM_EVENT.exec(text) ?? [];
  return prefix && id === message?.__openclaw?.transport?.messageId
    ? text.slice(prefix.length)
    : text;
}

function userEvents(row: Row, content: unknown): TurnEvent[] {
  const blocks = blocksOf(content);
  const isCliOwn = row.isMeta || row.isSynthetic || row.isCompactSummary;
  const said = isCliOwn ? undefined : readInput(blocks, row.type !== "message");
  if (!said) return failures(blocks);
  const origin = row.message?.provenance?.kind;
  const at = timeOf(row);
  const messages = (origin === "inter_session" || origin === "internal_system" ? [] : said).map(
    ({ speaker = row.message?.__openclaw?.senderName, text }): TranscriptMessage => ({
      role: "user",
      text: withoutRoomPrefix(text, row),
      ...(speaker !== undefined && { speaker }),
      ...(at !== undefined && { at }),
    }),
  );
  const directive = directiveIn(extractTextMessageContent(content) ?? "");
  const toolOnly = directive === "tool-only";
  const ambient = directive ? !toolOnly : said.some(({ text }) => ROOM_EVENT.test(text));
  return [...failures(blocks), { type: "input", messages, toolOnly, ambient }];
}

function assistantEvents(row: Row, message: RowMessage): TurnEvent[] {
  if (message.model === "<synthetic>" || row.isApiErrorMessage || row.isMeta) return [];
  const marker = message.openclawDeliveryMirror;
  if (marker?.kind === "channel-final-suppressed") return [{ type: "suppressed" }];
  const run = message.__openclaw?.runId ?? message.idempotencyKey?.replace("cli-assistant:", "");
  const isRunRecord = message.api === "cli";
  const reply = (source: Reply["source"], raw: string | undefined, id?: string): Reply[] => {
    const text = raw === undefined ? "" : spokenByModel(raw);
    return text ? [{ type: "reply", source, text, at: timeOf(row), id, run, isRunRecord }] : [];
  };
  if (isMirror(message)) {
    return reply("mirror", extractTextMessageContent(message.content), message.idempotencyKey);
  }
  if (message.model === "gateway-injected") {
    return reply("injected", extractTextMessageContent(message.content));
  }
  const blocks = blocksOf(message.content);
  return [
    ...withoutCommentary(blocks).flatMap((block) => [
      ...reply("text", textOf(block), message.id),
      ...reply("send", sentText(block), block.id),
    ]),
    ...failures(blocks),
  ];
}

export function eventsOf(row: Row): TurnEvent[] {
  const { type, message, attachment } = row;
  if (type === "reset") return [{ type: "input", messages: [], toolOnly: false, ambient: false }];
  // A queued command is what a person typed while the CLI was in the middle of a turn.
  if (attachment?.type === "queued_command") return userEvents(row, attachment.prompt);
  const role = type === "message" ? message?.role : type;
  if (!message) return [];
  if (role === "user") return userEvents(row, message.content);
  if (role === "assistant") return assistantEvents(row, message);
  const { toolCallId: call, isError, details } = message;
  const hasFailed = isError || details?.status === "error" || details?.ok === false;
  return role === "toolResult" && call && hasFailed ? [{ type: "failed", call }] : [];
}
