import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";

/** A command in a text that has been turned into Markdown. A mention may come before it. */
const COMMAND = /^(\s*(?:@\S+\s+)?)([/!])(\w+)(?=$|[\s@])/;
/** A command in Slack's markup whose whole argument is a person. */
const COMMAND_ON_PERSON = /^(\s*(?:<@\w+>\s+)?[/!](\w+)\s+)<@(\w+)(?:\|[^>]*)?>\s*$/;

const commandNamed = (word = ""): (typeof CHAT_COMMANDS)[number] | undefined =>
  CHAT_COMMANDS.find(({ name }) => name === word.toLowerCase());

/** Whether the text is one of the chat commands, with no more words than that may take. */
export function isCommand(text: string): boolean {
  const [start = "", , sign, word] = COMMAND.exec(text) ?? [];
  const command = sign === "/" ? commandNamed(word) : undefined;
  const rest = text.slice(start.length).replace(/@\S+/g, "").trim();
  return command !== undefined && (rest === "" || command.argument !== undefined);
}

/** Slack keeps a message that starts with `/` for its own commands, so `!stop` stands for `/stop`. */
export function withSlash(text: string): string {
  const slashed = text.replace(COMMAND, "$1/$3");
  return isCommand(slashed) ? slashed : text;
}

/** Writes the person in `/block @ada` as their id, because a name could be anybody's. */
export function withPersonAsId(text: string, bot: string): string {
  const [, before, word, person] = COMMAND_ON_PERSON.exec(text) ?? [];
  return commandNamed(word)?.argument && person !== bot ? `${before}${person}` : text;
}
