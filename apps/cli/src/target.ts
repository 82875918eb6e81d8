// Checks the conversation that `send` or `import` writes to. A mistyped id would be stored for good.

import { conversationId, parseConversationId, type Store } from "@turnkeeper/core";
import { accessBookId, emptyAccessBook, noteAccess } from "@turnkeeper/core/internal";
import { loadConfig } from "./config/load.js";
import { type Config, PLATFORMS, type Platform } from "./config/schema.js";
import { terminalConfig } from "./wiring.js";

const TERMINAL = "terminal:local:you";

/** A token begins with its bot's id, which on Discord is in base64. */
function botOf(platform: Platform, token: string): string | undefined {
  const [start = ""] = token.split(/[:.]/);
  const id = platform === "telegram" ? start : Buffer.from(start, "base64").toString();
  return /^\d+$/.test(id) ? id : undefined;
}

const platformOf = (name: string): Platform | undefined => PLATFORMS.find((it) => it === name);

/** Loads the config, which must have the conversation's bot. */
export function configForTarget(conversation: string, file: string): Config {
  const address = parseConversationId(conversation);
  if (conversation === TERMINAL) return terminalConfig(loadConfig(file, { channels: false }));
  const config = loadConfig(file, { channels: "tokens optional" });
  const platform = platformOf(address.platform);
  const channel = platform && config[platform];
  if (!platform || !channel)
    throw new Error(
      `${file} has no "${address.platform}" channel. \`turnkeeper status\` lists the bot's conversations.`,
    );
  const { chat, thread = "0", bot } = address;
  if (![bot, chat, thread].every((id) => /^-?\d+$/.test(id)))
    throw new Error(
      "The ids in platform:bot:chat are digits, and not names. `turnkeeper status` lists them.",
    );
  const ours = botOf(platform, channel.token) ?? bot;
  if (ours !== bot)
    throw new Error(
      `${bot} is not this config's bot. Write ${conversationId({ ...address, bot: ours })}.`,
    );
  return config;
}

export async function requireListed(
  config: Config,
  store: Store,
  conversation: string,
): Promise<void> {
  const address = parseConversationId(conversation);
  const platform = platformOf(address.platform);
  if (!platform || config[platform]?.chats.some(({ id }) => id === address.chat)) return;
  const fromTheChat = emptyAccessBook();
  for (const entry of await store.read(accessBookId(address))) noteAccess(fromTheChat, entry);
  if (fromTheChat.chats.has(address.chat)) return;
  // Only Discord knows which server a channel is in. One that the bot has heard is taken as listed.
  if (platform === "discord" && (await store.read(conversation, { limit: 1 })).length > 0) return;
  throw new Error(
    `Chat ${address.chat} is not listed, so nothing was sent. Add its own id to ${platform}.chats, or have an admin type /allow there.`,
  );
}
