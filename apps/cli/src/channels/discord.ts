import { checkDiscord, discord } from "@turnkeeper/discord";
import { Client, GatewayIntentBits } from "discord.js";
import type { DiscordConfig } from "../config/schema.js";
import type { ConfiguredChannel } from "./configured.js";

export function configureDiscord({ apiRoot, ...options }: DiscordConfig): ConfiguredChannel {
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, MessageContent],
    rest: apiRoot === undefined ? {} : { api: apiRoot },
  });
  return {
    platform: "discord",
    create: () => discord(client, options),
    check: () => checkDiscord(client, options),
  };
}
