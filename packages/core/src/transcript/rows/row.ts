import * as z from "zod";
import type { Link } from "./branch.js";
import { lenient, maybeString } from "./content.js";

const flag = lenient(z.boolean());
const pointer = lenient(z.string().min(1).nullable());
const time = lenient(z.union([z.number(), z.string()]));

const messageSchema = z.object({
  role: maybeString,
  content: z.unknown().optional(),
  id: maybeString,
  model: maybeString,
  api: maybeString,
  timestamp: time,
  idempotencyKey: maybeString,
  openclawDeliveryMirror: lenient(z.object({ kind: maybeString })),
  provenance: lenient(z.object({ kind: maybeString })),
  __openclaw: lenient(
    z.object({
      senderName: maybeString,
      runId: maybeString,
      transport: lenient(z.object({ messageId: maybeString })),
    }),
  ),
  toolCallId: maybeString,
  isError: flag,
  details: lenient(z.object({ status: maybeString, ok: flag })),
});
export type RowMessage = z.infer<typeof messageSchema>;

export const isMirror = (message: RowMessage | undefined): boolean =>
  message?.openclawDeliveryMirror !== undefined || message?.model === "delivery-mirror";

const rowSchema = z.object({
  type: z.string(),
  timestamp: time,
  message: lenient(messageSchema),
  // OpenClaw
  id: maybeString,
  parentId: pointer,
  appendMode: maybeString,
  targetId: pointer,
  appendParentId: pointer,
  firstKeptEntryId: maybeString,
  // The claude CLI
  uuid: maybeString,
  parentUuid: pointer,
  logicalParentUuid: pointer,
  sessionId: maybeString,
  subtype: maybeString,
  isSidechain: flag,
  isMeta: flag,
  isSynthetic: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  attachment: lenient(z.object({ type: maybeString, prompt: z.unknown().optional() })),
});

/**
 * A row of an OpenClaw or a claude CLI transcript. Its fields show which, so no header is needed.
 */
export type Row = z.infer<typeof rowSchema>;

const OPENCLAW_TYPES: ReadonlySet<string> = new Set([
  "message",
  "compaction",
  "branch_summary",
  "model_change",
  "custom",
  "custom_message",
  "thinking_level_change",
  "label",
  "session_info",
  "reset",
]);
const CLI_TYPES: ReadonlySet<string> = new Set(["user", "assistant", "attachment", "system"]);
const MESSAGE_TYPES: ReadonlySet<string> = new Set(["message", "user", "assistant"]);

/** A CLI session in which nothing was said holds only rows of these types. */
const CLI_BOOKKEEPING: ReadonlySet<string> = new Set([
  "queue-operation",
  "permission-mode",
  "last-prompt",
  "custom-title",
]);

const ROLE =
  /^(?:user|assistant|toolResult|tool|system|developer|custom|bashExecution|(?:branch|compaction)Summary)$/;

/**
 * Returns `undefined` for a value that is not a row. A row with a message in an unknown form gives
 * `undefined` too, so that the caller reports the row and the message is not lost in silence.
 */
export function parseRow(value: unknown): Row | undefined {
  const row = typeof value === "object" ? rowSchema.safeParse(value).data : undefined;
  if (!row) return undefined;
  const { type, message } = row;
  if (type === "message") return ROLE.test(message?.role ?? "") ? row : undefined;
  if (MESSAGE_TYPES.has(type)) return message && row;
  // The CLI's `api-` rows only repeat messages that other rows hold, so nothing is lost with them.
  return message?.role === undefined || type.startsWith("api-") ? row : undefined;
}

/** Whether a file that holds this row is a transcript. */
export function provesTranscript(row: Row): boolean {
  if (row.type === "session" || row.type === "summary" || MESSAGE_TYPES.has(row.type)) return true;
  if (row.type === "file-history-snapshot") return true;
  return row.sessionId !== undefined
    ? CLI_TYPES.has(row.type) || CLI_BOOKKEEPING.has(row.type)
    : OPENCLAW_TYPES.has(row.type) && row.parentId !== undefined;
}

/** Whether the first characters of an unreadable row show that its file is a transcript. */
export const beginsLikeRow = (head: string): boolean =>
  /^\s*\{\s*"/.test(head) &&
  /"type":\s*"(?:session|message|user|assistant)"|"parentUuid"/.test(head);

/**
 * Returns an empty user row in place of one that is too long to read, so that a turn still starts.
 */
export function standInFor(head: string): Row | undefined {
  const isInput = /"role":\s*"user"/.test(head) && !/"tool_(?:result|use_id)"/.test(head);
  return isInput ? { type: "message", message: { role: "user", content: [] } } : undefined;
}

function cliLink(row: Row): Link {
  const { type, message } = row;
  const isCompaction = row.subtype === "compact_boundary" || row.isCompactSummary;
  // Early CLI versions give a `!` command the session's first command as its parent. Following that
  // parent would drop every row in between, so the parent is ignored.
  const isShell =
    typeof message?.content === "string" && message.content.startsWith("<bash-input>");
  const parent = isCompaction
    ? (row.parentUuid ?? row.logicalParentUuid ?? undefined)
    : row.parentUuid;
  return {
    kind: row.isSidechain ? "side" : CLI_TYPES.has(type) ? "main" : "opaque",
    id: row.uuid,
    parent: isShell && parent ? undefined : parent,
    group: type === "assistant" ? message?.id : undefined,
    isToolResult:
      Array.isArray(message?.content) &&
      message.content.every((block) => block?.type === "tool_result"),
    mayRepeat: true,
  };
}

/**
 * A row's place in the tree. Headers and bookkeeping rows are on no branch, and give `undefined`.
 */
export function linkOf(row: Row): Link | undefined {
  const { type, id } = row;
  if (row.uuid !== undefined || CLI_TYPES.has(type)) return cliLink(row);
  if (type === "leaf") {
    return { kind: "leaf", id, parent: row.targetId, appendsTo: row.appendParentId ?? undefined };
  }
  if (!OPENCLAW_TYPES.has(type)) {
    return row.parentId === undefined ? undefined : { kind: "opaque", id, parent: row.parentId };
  }
  const isRoot = row.parentId === null && id !== undefined && type !== "compaction";
  const parent = isRoot ? null : (row.parentId ?? undefined);
  if (type === "reset") return { kind: "reset", id, parent, keepsFrom: row.firstKeptEntryId };
  const kind = row.appendMode === "side" ? "side" : "main";
  return { kind, id, parent, isMirror: isMirror(row.message) };
}
