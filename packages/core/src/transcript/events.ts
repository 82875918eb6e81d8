import {
  type Block,
  blocksOf,
  extractTextMessageContent,
  sentText,
  textOf,
  withoutCommentary,
} from "./content.js";
import type { TranscriptMessage } from "./format.js";
import { readInput } from "./input.js";
import { directiveIn } from "./metadata.js";
import { spokenByModel } from "./model-text.js";
import { isMirror, type Row, type RowMessage } from "./row.js";

export interface Reply {
  type: "reply";
  source: "text" | "send" | "mirror" | "injected";
  text: string;
  at: number | undefined;
  /** A mirror's idempotency key, a send's tool call, or the model message that a text is part of. */
  id: string | undefined;
  /** The OpenClaw run that wrote it. */
  run: string | undefined;
  /** OpenClaw's record of a whole CLI run, which may join texts that have rows of their own. */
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

/** The CLI closes a call that a crash cut short with this error, though it may have been sent. */
const UNKNOWN_OUTCOME = /outcome is unknown/i;

function failures(blocks: readonly Block[]): TurnEvent[] {
  return blocks.flatMap(({ is_error, tool_use_id: call, content }): TurnEvent[] =>
    is_error && call && !UNKNOWN_OUTCOME.test(extractTextMessageContent(content) ?? "")
      ? [{ type: "failed", call }]
      : [],
  );
}

/** OpenClaw stores what was said in the room, and not to the bot, as `#id sender: text`. */
const ROOM_EVENT = /^#(\S{1,100}) [^\n]{1,200}?: /;

/** A person may write the same, so the prefix goes only where it names the row's own message. */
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
  // What a person typed while the CLI was in the middle of a turn.
  if (attachment?.type === "queued_command") return userEvents(row, attachment.prompt);
  const role = type === "message" ? message?.role : type;
  if (!message) return [];
  if (role === "user") return userEvents(row, message.content);
  if (role === "assistant") return assistantEvents(row, message);
  const { toolCallId: call, isError, details } = message;
  const hasFailed = isError || details?.status === "error" || details?.ok === false;
  return role === "toolResult" && call && hasFailed ? [{ type: "failed", call }] : [];
}
