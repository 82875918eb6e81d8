import type { CommandInfo } from "../kernel/command.js";

export type ParsedCommand =
  | { kind: "ours"; command: { name: string; argument: string } }
  | { kind: "for-another-bot" | "text" };

const COMMAND = /^\/(\w+)(?:@(\S+))?(?:\s+(.*))?$/s;
/** A handle that ends in "bot" is taken for a bot's. So "/srv@backup is full" is plain text. */
const BOT_NAME = /^\w+bot$/i;

/** Removes a mention of the bot from the start or the end of a message. */
export function withoutMention(text: string, handle: string): string {
  const mention = `@${handle.toLowerCase()}`;
  const trimmed = text.trim();
  const spaced = trimmed.toLowerCase().replace(/\s/g, " ");
  const start = spaced.startsWith(`${mention} `) ? mention.length : 0;
  const end = spaced.endsWith(` ${mention}`) ? -mention.length : undefined;
  return trimmed.slice(start, end).trim();
}

/** A message with more words than the command takes is text, such as "/new york tips?". */
export function parseCommand(
  text: string,
  handle: string,
  commands: readonly (CommandInfo & { pattern?: RegExp })[],
): ParsedCommand {
  const [, word, target, argument = ""] = COMMAND.exec(withoutMention(text, handle)) ?? [];
  const known = commands.find(({ name }) => name === word?.toLowerCase());
  if (target !== undefined && target.toLowerCase() !== handle.toLowerCase()) {
    const namesBot = BOT_NAME.test(target) || (known && /^\w+$/.test(target));
    return { kind: namesBot ? "for-another-bot" : "text" };
  }
  const pattern = known?.pattern ?? (known?.argument === undefined ? undefined : /^\S+$/);
  const fits = argument === "" || pattern?.test(argument);
  if (!known || !fits) return { kind: "text" };
  return { kind: "ours", command: { name: known.name, argument } };
}
