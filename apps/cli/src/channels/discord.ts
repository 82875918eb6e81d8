import { checkDiscord, discord } from "@turnkeeper/discord";
import { Client, GatewayIntentBits } from "discord.js";
import { proxiedOptions } from "./discord-proxy.js";
import { proxyDispatcher } from "./proxy.js";
import type { ChannelSection } from "./section.js";
import type { ChannelClient } from "./table.js";

export async function discordClient({
  apiRoot,
  ...options
}: ChannelSection): Promise<ChannelClient> {
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const dispatcher = await proxyDispatcher();
  const proxied = dispatcher && proxiedOptions(dispatcher);
  const client = new Client({
    intents: [Guilds, GuildMessages, DirectMessages, MessageContent],
    ...proxied,
    rest: { ...proxied?.rest, ...(apiRoot !== undefined && { api: apiRoot }) },
  });
  return {
    createChannel: () => discord(client, options),
    check: () => checkDiscord(client, options),
  };
}
