// Checks the ids that an operator types. With a mistyped id, `send` and `import` would write to a
// conversation that nobody reads, and `forget` would erase nothing.

import { type Address, conversationId, parseConversationId, type Store } from "@turnkeeper/core";
import {
  type AccessState,
  accessJournalId,
  describeError,
  emptyAccess,
  noteAccess,
} from "@turnkeeper/core/internal";
import { BadInput } from "./bad-input.js";
import { CHANNELS, isPlatform, PLATFORMS } from "./channels/table.js";
import { loadConfig } from "./config/load.js";
import type { Config } from "./config/schema.js";
import { forTerminal } from "./store.js";

const TERMINAL_CONVERSATION = "terminal:local:you";
const TERMINAL_PERSON = "terminal:you";

/** Throws unless `person` is a platform and one of its ids, such as `telegram:42`. */
export function checkPerson(person: string): void {
  if (person === TERMINAL_PERSON) return;
  const [, platform = "", id = ""] = /^([^:]*):(.*)$/.exec(person) ?? [];
  if (!isPlatform(platform))
    throw new Error(`Write the person as ${PLATFORMS.map((name) => `${name}:ID`).join(" or ")}.`);
  const { pattern, description } = CHANNELS[platform].ids;
  if (!pattern.test(id))
    throw new Error(`Write the person as ${platform}:ID, with the id ${description}.`);
}

function addressOf(conversation: string): Address {
  try {
    return parseConversationId(conversation);
  } catch (error) {
    throw new BadInput(describeError(error));
  }
}

/** Throws unless the conversation can be one of this config's bots. */
export function checkTarget(config: Config, conversation: string): void {
  const address = addressOf(conversation);
  const { platform, bot, chat, thread } = address;
  if (!isPlatform(platform) || !config[platform])
    throw new BadInput(
      `${config.file} has no "${platform}" channel. \`turnkeeper status\` lists the bot's conversations.`,
    );
  const { ids, botId } = CHANNELS[platform];
  const isThreadId = thread === undefined || (ids.threadPattern ?? ids.pattern).test(thread);
  if (!ids.pattern.test(bot) || !ids.pattern.test(chat) || !isThreadId)
    throw new BadInput(
      `Write platform:bot:chat with ids, ${ids.description}, and not with names. \`turnkeeper status\` lists them.`,
    );
  const configuredBot = botId?.(config[platform].token) ?? bot;
  if (configuredBot !== bot)
    throw new BadInput(
      `${bot} is not this config's bot. Write ${conversationId({ ...address, bot: configuredBot })}.`,
    );
}

/** Loads the config, which must have the conversation's bot. */
export function configForTarget(conversation: string, file: string): Config {
  if (conversation === TERMINAL_CONVERSATION)
    return forTerminal(loadConfig(file, { channels: false }));
  const config = loadConfig(file, { channels: "tokens optional" });
  checkTarget(config, conversation);
  return config;
}

/** What admins have changed from the chats of this conversation's bot. */
export async function readAccess(store: Store, address: Address): Promise<AccessState> {
  const access = emptyAccess();
  for (const entry of await store.read(accessJournalId(address))) noteAccess(access, entry);
  return access;
}

export async function requireListed(
  config: Config,
  store: Store,
  conversation: string,
): Promise<void> {
  const address = parseConversationId(conversation);
  const { platform } = address;
  if (!isPlatform(platform) || config[platform]?.chats.some(({ id }) => id === address.chat))
    return;
  if ((await readAccess(store, address)).chats.has(address.chat)) return;
  // The chat may be listed through its parent. It must be, if the bot has a conversation there.
  const hasConversation = (await store.read(conversation, { limit: 1 })).length > 0;
  if (CHANNELS[platform].hasParentChats && hasConversation) return;
  throw new BadInput(
    `Chat ${address.chat} is not listed, so nothing was sent. Add its own id to ${platform}.chats, or have an admin type /allow there.`,
  );
}
