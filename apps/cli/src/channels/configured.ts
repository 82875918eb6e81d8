import type { accessSchema, Channel } from "@turnkeeper/core";
import type * as z from "zod";
import type { Config, Platform } from "../config/schema.js";

export interface Check {
  ok: boolean;
  check: string;
  detail: string;
}

export interface ConfiguredChannel {
  platform: Platform;
  create(): Channel & { setAccess(lists: z.input<typeof accessSchema>): void };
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
