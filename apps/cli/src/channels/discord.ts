import { checkDiscord, discord } from "@turnkeeper/discord";
import { Client, GatewayIntentBits } from "discord.js";
import type { DiscordConfig } from "../config/schema.js";
import type { ConfiguredChannel } from "./configured.js";
import { proxiedOptions } from "./discord-proxy.js";
import { proxyDispatcher } from "./proxy.js";

export async function configureDiscord({
  apiRoot,
  ...options
}: DiscordConfig): Promise<ConfiguredChannel> {
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const dispatcher = await proxyDispatcher();
  const proxied = dispatcher && proxiedOptions(dispatcher);
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, MessageContent],
    ...proxied,
    rest: { ...proxied?.rest, ...(apiRoot !== undefined && { api: apiRoot }) },
  });
  return {
    platform: "discord",
    create: () => discord(client, options),
    check: () => checkDiscord(client, options),
  };
}
