import { CHAT_COMMANDS, type InboundMessage } from "@turnkeeper/core/adapter";

/** A command whose whole argument is a person. A mention of the bot may come first or last. */
const COMMAND_ON_PERSON =
  /^(\s*(?:<@[!&]?\d+>\s+)?\/(\w+)(?:@\S+)?\s+)<@!?(\d+)>((?:\s+<@[!&]?\d+>)?\s*)$/;
/** The start of a command in a translated text, with its argument if that is an id. */
const TRANSLATED_COMMAND = /^\s*(?:@\S+\s+)?\/(\w+)(?:@\S+)?(?:\s+(\d{1,20})\b)?/;

const takesArgument = (word: string | undefined): boolean =>
  CHAT_COMMANDS.some(({ name, argument }) => name === word?.toLowerCase() && argument);

/** Writes the person in `/block @ada` as their id, because a name could be anybody's. */
export function withPersonAsId(content: string, bot: string): string {
  const [, before, word, person, after] = COMMAND_ON_PERSON.exec(content) ?? [];
  return takesArgument(word) && person !== bot ? `${before}${person}${after}` : content;
}

/** The person whom a command may be about: the id in its argument, or else the quoted author. */
export function personInCommand({ text, quote }: InboundMessage): string | undefined {
  const [, word, id] = TRANSLATED_COMMAND.exec(text) ?? [];
  return takesArgument(word) ? (id ?? quote?.sender) : undefined;
}
