import { autoReplySettingsSchema } from "@turnkeeper/auto-reply";
import { claudeCliOptionsSchema } from "@turnkeeper/claude-cli";
import { accessSchema } from "@turnkeeper/core";
import { sessionMemoryOptionsSchema } from "@turnkeeper/session-memory";
import { telegramWebhookSchema } from "@turnkeeper/telegram";
import * as z from "zod";

const { chats, admins } = accessSchema.shape;

/** Both platforms number their chats and people. A name here would silently match nobody. */
function requireNumeric(
  list: readonly (string | { id: string })[],
  context: z.RefinementCtx,
): void {
  const message =
    "Expected an id, in digits, and not a name. The log shows the id of a chat that writes to the bot.";
  for (const [index, item] of list.entries()) {
    const isNumeric = /^-?\d+$/.test(typeof item === "string" ? item : item.id);
    if (!isNumeric) context.addIssue({ code: "custom", path: [index], message });
  }
}

const channelSchema = z.strictObject({
  chats: chats.superRefine(requireNumeric),
  admins: admins.superRefine(requireNumeric),
  token: z
    .string()
    .trim()
    .min(1, {
      error: "The token is empty. Paste the bot's token, or name a variable that has it.",
    })
    .refine((token) => !token.startsWith("$"), {
      error: `A variable needs braces, as in "\${NAME}".`,
    }),
  apiRoot: z
    .url({ protocol: /^https?$/, error: "Expected an http or https URL." })
    .transform((url) => url.replace(/\/+$/, ""))
    .optional(),
});

/** The library's own schemas, and the keys that only the command has. */
export const configSchema = autoReplySettingsSchema.extend({
  dataDir: z.string().min(1).default("./data"),
  database: z
    .string()
    .regex(/^postgres(ql)?:\/\//, {
      error: "Expected a postgres:// URL. Leave it out to use SQLite.",
    })
    .optional(),
  claude: claudeCliOptionsSchema.omit({ dir: true }).prefault({}),
  memory: sessionMemoryOptionsSchema.omit({ dir: true }).prefault({}),
  telegram: channelSchema.extend({ webhook: telegramWebhookSchema.optional() }).optional(),
  discord: channelSchema.optional(),
  log: z
    .strictObject({ level: z.enum(["debug", "info", "warn", "error"]).default("info") })
    .prefault({}),
  monitor: z
    .strictObject({ port: z.int().min(0).max(65535), host: z.string().default("127.0.0.1") })
    .optional(),
});

export type ConfigFile = z.output<typeof configSchema>;
/** With every path made absolute. */
export type Config = ConfigFile & { memory: { dir: string } };
export type TelegramConfig = NonNullable<Config["telegram"]>;
export type DiscordConfig = NonNullable<Config["discord"]>;
