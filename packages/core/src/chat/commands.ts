import * as z from "zod";

export const commandSchema = z.object({
  name: z.enum(["new", "reset", "stop", "status", "model", "compact", "help"]),
  argument: z.string(),
});
export type Command = z.infer<typeof commandSchema>;

export interface CommandInfo {
  name: Command["name"];
  description: string;
  /** The name of its one optional argument. */
  argument?: string;
}

/** The chat commands, for a channel to put in its platform's menu. */
export const CHAT_COMMANDS: readonly CommandInfo[] = [
  { name: "new", description: "Save this session to memory and start a new one" },
  { name: "reset", description: "The same as /new" },
  { name: "stop", description: "Stop the answer in progress" },
  { name: "status", description: "Show the model, session age, context use and cost" },
  { name: "model", description: "Show the model, or change it", argument: "name" },
  { name: "compact", description: "Summarise the session to free up context" },
  { name: "help", description: "List the commands" },
];

export type ParsedCommand =
  { kind: "ours"; command: Command } | { kind: "for-another-bot" } | { kind: "text" };

const COMMAND = /^\/(\w+)(?:@(\S+))?(?:\s+(.*))?$/s;

export function parseCommand(text: string, handle: string): ParsedCommand {
  const mention = `@${handle.toLowerCase()} `;
  const trimmed = text.trim();
  const body = trimmed.toLowerCase().startsWith(mention) ? trimmed.slice(mention.length) : trimmed;
  const [, word, target, argument = ""] = COMMAND.exec(body.trimStart()) ?? [];
  if (target !== undefined && target.toLowerCase() !== handle.toLowerCase()) {
    return { kind: "for-another-bot" };
  }
  const known = CHAT_COMMANDS.find(({ name }) => name === word?.toLowerCase());
  if (!known) return { kind: "text" };
  // Discord users often put the mention last.
  const isMention = `${argument.toLowerCase()} ` === mention;
  return { kind: "ours", command: { name: known.name, argument: isMention ? "" : argument } };
}
