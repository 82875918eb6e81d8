import type { PromptMessage } from "../../prompt/markup.js";
import { type Block, textOf } from "../rows/content.js";
import { type InboundMessage, readFramed, unwrap } from "./inbound.js";

/** The slash commands of OpenClaw and of the claude CLI. */
const COMMANDS: ReadonlySet<string> = new Set([
  ...["compact", "help", "model", "new", "reset", "status", "stop"],
  ...`acp activation agents allowlist approve bash btw clear codex commands config context cost debug
  diagnostics dreaming elev elevated exec export export-session export-trajectory fast focus goal id
  init kill learn login logout loop mcp models name pair permissions plugin plugins queue reason
  reasoning restart resume rewind send session side skill start steer subagents t tasks tell think
  thinking tools trace trajectory tts unfocus update usage v verbose voice whoami`.split(/\s+/),
]);
const COMMAND = /^\/([a-z][\w-]*)(?:@\w+)?(?:$|(\s|:))/i;

/**
 * True for a bare `/word`, and for a known command with arguments. A file path is not a command.
 */
function isCommand(text: string): boolean {
  const [, name, hasArguments] = COMMAND.exec(text.trim()) ?? [];
  return name !== undefined && (!hasArguments || COMMANDS.has(name.toLowerCase()));
}

const CLI_ELEMENT =
  /\s*<(command-(?:name|message|args)|local-command-(?:stdout|stderr|caveat)|bash-(?:input|stdout|stderr)|task-notification|system-reminder|user-prompt-submit-hook|ide_(?:opened_file|selection))>/y;
const CLI_NOTE = /^\[(?:Request interrupted by user(?: for tool use)?|Image: source: [^\n]*)\]$/;
const REMINDER = /^\s*<system-reminder>/;

/** Removes the elements that the claude CLI puts before a prompt, or in place of one. */
function withoutCliElements(text: string): string {
  let at = 0;
  for (;;) {
    CLI_ELEMENT.lastIndex = at;
    const tag = CLI_ELEMENT.exec(text)?.[1];
    const close = tag ? text.indexOf(`</${tag}>`, at) : -1;
    if (!tag || close < 0) break;
    // The text after a task notification is the CLI's own advice, and not a person's words.
    if (tag === "task-notification") return "";
    at = close + `</${tag}>`.length;
  }
  const rest = at > 0 ? text.slice(at).trimStart() : text;
  return CLI_NOTE.test(rest) ? "" : rest;
}

const ATTACHMENTS: ReadonlySet<string> = new Set(["image", "document", "audio", "video", "file"]);

/** The text blocks of a row are one message, unless a queue joined several in a block. */
function joinBlocks(blocks: readonly InboundMessage[][]): InboundMessage[] {
  const all = blocks.flat();
  if (all.length > blocks.length) return all;
  const spoken = all.filter(({ text }) => text.trim() !== "");
  return [
    {
      speaker: all.find(({ speaker }) => speaker !== undefined)?.speaker,
      text: spoken.map(({ text }) => text).join("\n\n"),
      kinds: all.flatMap(({ kinds }) => kinds),
      fromGateway: spoken[0]?.fromGateway ?? false,
    },
  ];
}

/**
 * Returns what people said in a user row. The list is empty for a command or a gateway's own
 * prompt. The result is `undefined` for a row that starts no new turn: a tool result, a reminder or
 * a nudge.
 */
export function readInput(blocks: readonly Block[], fromCli: boolean): PromptMessage[] | undefined {
  const framed: PromptMessage[] = [];
  const unframed: InboundMessage[][] = [];
  const attached: string[] = [];
  let isInput = blocks.length === 0;
  for (const block of blocks) {
    if (ATTACHMENTS.has(block.type)) attached.push(block.type);
    const raw = textOf(block);
    if (raw === undefined) {
      isInput ||= block.type !== "tool_result";
      continue;
    }
    const text = fromCli ? withoutCliElements(raw) : raw;
    const ours = readFramed(text);
    for (const message of ours ?? []) framed.push(message);
    if (!ours) unframed.push(unwrap(text));
    isInput ||= ours ? ours.length > 0 : text !== "" || !REMINDER.test(raw);
  }
  if (!isInput) return undefined;
  // In a prompt that Turnkeeper framed, any unframed text is the CLI's note on an attachment.
  const messages: (PromptMessage & { kinds?: string[] })[] =
    framed.length > 0 ? framed : joinBlocks(unframed).filter(({ fromGateway }) => !fromGateway);
  const label = (kinds: readonly string[]): string => kinds.map((kind) => `[${kind}]`).join(" ");
  const attachedLabel = label(attached);
  const isAlone = messages.length === 1;
  return messages
    .map(({ speaker, text, kinds }) => {
      // In a queue, the row's attachments could belong to any message, so each uses its own notes.
      const files = !kinds || (isAlone && attachedLabel) ? attachedLabel : label(kinds);
      return { speaker, text: text.trim() ? text : files };
    })
    .filter(({ text }) => text !== "" && !isCommand(text));
}
