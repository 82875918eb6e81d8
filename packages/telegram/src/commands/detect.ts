import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";
import type { Me } from "../identity.js";
import { type Formatted, isCode, isQuote } from "../inbound/formatting.js";
import type { WireEntity } from "../inbound/wire.js";

const wordOf = (text: string, { offset, length }: WireEntity): string =>
  text.slice(offset, offset + length).toLowerCase();

const handleOf = (me: Me): string => `@${me.username.toLowerCase()}`;

function isMention(text: string, entity: WireEntity, me: Me): boolean {
  if (entity.type === "text_mention") return entity.user?.id === me.id;
  return entity.type === "mention" && wordOf(text, entity) === handleOf(me);
}

export const mentionsBot = ({ text, entities }: Formatted, me: Me): boolean =>
  entities.some((entity) => isMention(text, entity, me));

/** The command that a text begins with, perhaps after a mention of the bot, unless it is quoted. */
function leadingCommand({ text, entities }: Formatted, me: Me): WireEntity | undefined {
  const command = entities.find(({ type }) => type === "bot_command");
  if (!command) return undefined;
  const mention = entities.find((entity) => entity.offset === 0 && isMention(text, entity, me));
  const isQuoted = entities.some(
    (entity) => (isCode(entity) || isQuote(entity)) && entity.offset <= command.offset,
  );
  return isQuoted || text.slice(mention?.length, command.offset).trim() ? undefined : command;
}

const isOurs = (word: string, me: Me): boolean =>
  word.endsWith(handleOf(me)) || CHAT_COMMANDS.some(({ name }) => word === `/${name}`);

export function commandsBot(formatted: Formatted, me: Me): boolean {
  const command = leadingCommand(formatted, me);
  return command !== undefined && isOurs(wordOf(formatted.text, command), me);
}

/** Takes the formatting off a command, and off an argument of one word, so that both still parse. */
export function unformatCommand(formatted: Formatted, me: Me): Formatted {
  const { text, entities } = formatted;
  const command = leadingCommand(formatted, me);
  if (!command) return formatted;
  const end = command.offset + command.length;
  const isBare = isOurs(wordOf(text, command), me) && !/\s/.test(text.slice(end).trim());
  const stays = (entity: WireEntity): boolean =>
    isMention(text, entity, me) || (entity.offset >= end && (!isBare || entity.url !== undefined));
  return { text, entities: entities.filter(stays) };
}

/** A link such as `t.me/handle?start=CODE` makes the person send `/start CODE`. This gives the code. */
export function withoutStart(text: string, me: Me): string {
  const [, target, code] = /^\/start(@\w+)? ([\w-]{1,64})$/.exec(text) ?? [];
  return code && (!target || target.toLowerCase() === handleOf(me)) ? code : text;
}
