import type { Channel } from "@turnkeeper/core";
import type { Config } from "../config/schema.js";

export interface Check {
  ok: boolean;
  check: string;
  detail: string;
}

export interface ConfiguredChannel {
  platform: string;
  create(): Channel;
  check(): Promise<Check[]>;
}

/** Each client library is loaded only if its channel is set. */
export function configuredChannels({ telegram, discord }: Config): Promise<ConfiguredChannel>[] {
  return [
    ...(telegram
      ? [import("./telegram.js").then(({ configureTelegram }) => configureTelegram(telegram))]
      : []),
    ...(discord
      ? [import("./discord.js").then(({ configureDiscord }) => configureDiscord(discord))]
      : []),
  ];
}
