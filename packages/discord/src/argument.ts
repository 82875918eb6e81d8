import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";

/** A command whose whole argument is a person. A mention of the bot may come first or last. */
const COMMAND_ON_PERSON =
  /^(\s*(?:<@[!&]?\d+>\s+)?\/(\w+)(?:@\S+)?\s+)<@!?(\d+)>((?:\s+<@[!&]?\d+>)?\s*)$/;

/** Writes the person in `/block @ada` as their id, because a name could be anybody's. */
export function withPersonAsId(content: string, bot: string): string {
  const [, before, word, person, after] = COMMAND_ON_PERSON.exec(content) ?? [];
  const command = CHAT_COMMANDS.find(({ name }) => name === word?.toLowerCase());
  return command?.argument && person !== bot ? `${before}${person}${after}` : content;
}
