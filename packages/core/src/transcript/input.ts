import { CHAT_COMMANDS } from "../chat/commands.js";
import { type PromptMessage, unframe } from "../prompt/markup.js";
import { type Block, textOf } from "./content.js";
import { withoutEnvelopes } from "./inbound.js";

/** Ours, OpenClaw's and the claude CLI's. */
const COMMANDS: ReadonlySet<string> = new Set([
  ...CHAT_COMMANDS.map(({ name }) => name),
  ...`acp activation agents allowlist approve bash btw clear codex commands config context cost debug
  diagnostics dreaming elev elevated exec export export-session export-trajectory fast focus goal id
  init kill learn login logout loop mcp models name pair permissions plugin plugins queue reason
  reasoning restart resume rewind send session side skill start steer subagents t tasks tell think
  thinking tools trace trajectory tts unfocus update usage v verbose voice whoami`.split(/\s+/),
]);
const COMMAND = /^\/([a-z][\w-]*)(?:@\w+)?(?:$|(\s|:))/i;

/** A bare `/word`, or a known command with arguments. A path is neither. */
function isCommand(text: string): boolean {
  const [, name, hasArguments] = COMMAND.exec(text.trim()) ?? [];
  return name !== undefined && (!hasArguments || COMMANDS.has(name.toLowerCase()));
}

const MEDIA_ONLY = "[User sent media without caption]";
const FROM_GATEWAY =
  /^(?:\[OpenClaw (?:heartbeat poll|exec completion|cron wake|session (?:event|new|reset))\](?:$|\n)|\[Inter-session message\]|Read HEARTBEAT\.md if it exists|A new session was started via \/new or \/reset|Pre-compaction memory flush\.)/;

const HOUSEKEEPING =
  /\s*<(command-(?:name|message|args)|local-command-(?:stdout|stderr|caveat)|bash-(?:input|stdout|stderr)|task-notification|system-reminder|user-prompt-submit-hook|ide_(?:opened_file|selection))>/y;
const CLI_NOTE = /^\[(?:Request interrupted by user(?: for tool use)?|Image: source: [^\n]*)\]$/;
const REMINDER = /^\s*<system-reminder>/;

/** Without the elements that the claude CLI puts before a prompt, or in place of one. */
function withoutHousekeeping(text: string): string {
  let at = 0;
  for (;;) {
    HOUSEKEEPING.lastIndex = at;
    const tag = HOUSEKEEPING.exec(text)?.[1];
    const close = tag ? text.indexOf(`</${tag}>`, at) : -1;
    if (!tag || close < 0) break;
    // What follows a notification is the CLI's advice about it.
    if (tag === "task-notification") return "";
    at = close + `</${tag}>`.length;
  }
  const rest = at > 0 ? text.slice(at).trimStart() : text;
  return CLI_NOTE.test(rest) ? "" : rest;
}

const ATTACHMENTS: ReadonlySet<string> = new Set(["image", "document", "audio", "video", "file"]);

/**
 * What people said in a user row: nothing, for a command or a gateway's own prompt.
 * Gives `undefined` for a row that only carries its turn on: a tool result, a reminder or a nudge.
 */
export function readInput(blocks: readonly Block[], fromCli: boolean): PromptMessage[] | undefined {
  const messages: PromptMessage[] = [];
  const unframed: string[] = [];
  const labels: string[] = [];
  let isInput = blocks.length === 0;
  for (const block of blocks) {
    if (ATTACHMENTS.has(block.type)) labels.push(`[${block.type}]`);
    const raw = textOf(block);
    if (raw === undefined) {
      isInput ||= block.type !== "tool_result";
      continue;
    }
    const text = fromCli ? withoutHousekeeping(raw) : raw;
    const bare = unframe(text) ? text : withoutEnvelopes(text);
    const framed = unframe(bare);
    for (const message of framed ?? []) messages.push(message);
    if (!framed && bare.trim() && bare.trim() !== MEDIA_ONLY) unframed.push(bare);
    isInput ||= framed ? framed.length > 0 : text !== "" || !REMINDER.test(raw);
  }
  if (!isInput) return undefined;
  // Beside our own frames, bare text is the CLI's note on an attachment.
  if (messages.length === 0) {
    const text = unframed.join("\n\n");
    if (FROM_GATEWAY.test(text.trim())) return [];
    messages.push({ speaker: undefined, text });
  }
  return messages
    .map((message) => (message.text.trim() ? message : { ...message, text: labels.join(" ") }))
    .filter(({ text }) => text !== "" && !isCommand(text));
}
