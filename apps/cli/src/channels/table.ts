// All that the command knows of each chat platform. A new platform is a row in CHANNELS, and a file
// beside this one that builds its client.

import type { Check } from "@turnkeeper/channel-kit";
import type { accessSchema, Channel } from "@turnkeeper/core";
import { telegramWebhookSchema } from "@turnkeeper/telegram";
import * as z from "zod";
import { token } from "../config/values.js";
import { type ChannelSection, channelSection, type IdForm } from "./section.js";

/** A platform's client, built from the config and not yet connected. */
export interface ChannelClient {
  createChannel(): Channel & { setAccess(lists: z.input<typeof accessSchema>): void };
  check(): Promise<Check[]>;
}

interface ChannelRow<Schema extends z.ZodType<ChannelSection> = z.ZodType<ChannelSection>> {
  title: string;
  /** What the platform calls the place that a community adds a bot to. */
  community: string;
  ids: IdForm;
  /** The platform's section of the config. */
  schema: Schema;
  /** The section's keys that hold tokens, each with the variable and the hint that `init` writes. */
  tokens: Readonly<Record<string, { variable: string; hint: string }>>;
  /** The section's keys that only `run` and `doctor` read, so that their variables may be unset. */
  receivingKeys?: readonly string[];
  /** Whether a chat can be listed through a parent, which only the platform can look up. */
  hasParentChats: boolean;
  /** The section's values that must never be printed. */
  secrets(section: z.output<Schema>): (string | undefined)[];
  /** The bot's id, where its token tells it. */
  botId?(token: string): string | undefined;
  /** The file from which the platform creates the bot's app, and what to do with it. `init` writes it. */
  manifest?: { file: string; hint: string; load(): Promise<object> };
  /** Imports the client library, so that a bot loads only those of its own channels. */
  loadClient(section: z.output<Schema>): Promise<ChannelClient>;
}

/** Lets a row's functions infer their section's type from the row's schema. */
const row = <Schema extends z.ZodType<ChannelSection>>(
  definition: ChannelRow<Schema>,
): ChannelRow<Schema> => definition;

const DIGITS: IdForm = { pattern: /^-?\d+$/, description: "in digits" };
const SLACK_IDS: IdForm = {
  pattern: /^[A-Z][A-Z\d]+$/,
  threadPattern: /^\d+\.\d+$/,
  description: "in capitals and digits like C0123ABC",
};

const ROWS = {
  telegram: row({
    title: "Telegram",
    community: "group",
    ids: DIGITS,
    schema: channelSection(DIGITS).extend({ webhook: telegramWebhookSchema.optional() }),
    tokens: {
      token: {
        variable: "TELEGRAM_BOT_TOKEN",
        hint: "From @BotFather. Turn privacy mode off there, or the bot misses mentions in groups.",
      },
    },
    receivingKeys: ["webhook"],
    hasParentChats: false,
    secrets: ({ token, webhook }) => [token, webhook?.secret],
    botId: (token) => /^(\d+):/.exec(token)?.[1],
    loadClient: async (section) => (await import("./telegram.js")).telegramClient(section),
  }),
  discord: row({
    title: "Discord",
    community: "server",
    ids: DIGITS,
    schema: channelSection(DIGITS),
    tokens: {
      token: {
        variable: "DISCORD_BOT_TOKEN",
        hint: "From the Developer Portal. Turn on the Message Content intent there.",
      },
    },
    hasParentChats: true,
    secrets: ({ token }) => [token],
    botId: (token) => /^\d+$/.exec(`${Buffer.from(token.replace(/\..*/, ""), "base64")}`)?.[0],
    loadClient: async (section) => (await import("./discord.js")).discordClient(section),
  }),
  slack: row({
    title: "Slack",
    community: "channel",
    ids: SLACK_IDS,
    schema: channelSection(SLACK_IDS).extend({ appToken: token, threads: z.boolean().optional() }),
    tokens: {
      token: {
        variable: "SLACK_BOT_TOKEN",
        hint: "From the app's OAuth & Permissions page, once it is installed. It starts with xoxb-.",
      },
      appToken: {
        variable: "SLACK_APP_TOKEN",
        hint: "An app-level token with connections:write, from Basic Information. It starts with xapp-.",
      },
    },
    hasParentChats: false,
    secrets: ({ token, appToken }) => [token, appToken],
    manifest: {
      file: "slack-manifest.json",
      hint: "Create an app from it at https://api.slack.com/apps, and install that in your workspace.",
      load: async () => (await import("./slack.js")).slackManifest(),
    },
    loadClient: async (section) => (await import("./slack.js")).slackClient(section),
  }),
};

export type Platform = keyof typeof ROWS;
export const CHANNELS: Readonly<Record<Platform, ChannelRow>> = ROWS;
export const PLATFORMS = Object.keys(CHANNELS) as Platform[];

export const isPlatform = (name: string): name is Platform => Object.hasOwn(CHANNELS, name);

/** Each platform's section, as keys for the config's schema. */
export const channelSections = Object.fromEntries(
  PLATFORMS.map((platform) => [platform, CHANNELS[platform].schema.optional()]),
) as { [P in Platform]: z.ZodOptional<(typeof ROWS)[P]["schema"]> };

/** The channels that a config has a section for. */
export const channelsOf = (
  config: Partial<Record<Platform, ChannelSection>>,
): { platform: Platform; section: ChannelSection }[] =>
  PLATFORMS.flatMap((platform) => {
    const section = config[platform];
    return section ? [{ platform, section }] : [];
  });
