import type { CommandInfo } from "../tables.js";

export type ParsedCommand =
  | { kind: "ours"; command: { name: string; argument: string } }
  | { kind: "for-another-bot" | "text" };

const COMMAND = /^\/(\w+)(?:@(\S+))?(?:\s+(.*))?$/s;

export function parseCommand(
  text: string,
  handle: string,
  commands: readonly CommandInfo[],
): ParsedCommand {
  const mention = `@${handle.toLowerCase()} `;
  const trimmed = text.trim();
  const body = trimmed.toLowerCase().startsWith(mention) ? trimmed.slice(mention.length) : trimmed;
  const [, word, target, argument = ""] = COMMAND.exec(body.trimStart()) ?? [];
  if (target !== undefined && target.toLowerCase() !== handle.toLowerCase()) {
    return { kind: "for-another-bot" };
  }
  const known = commands.find(({ name }) => name === word?.toLowerCase());
  if (!known) return { kind: "text" };
  // Discord users often put the mention last.
  const isMention = `${argument.toLowerCase()} ` === mention;
  return { kind: "ours", command: { name: known.name, argument: isMention ? "" : argument } };
}
