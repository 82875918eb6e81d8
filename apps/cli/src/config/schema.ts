import { autoReplySettingsSchema } from "@turnkeeper/auto-reply";
import { claudeCliOptionsSchema } from "@turnkeeper/claude-cli";
import { accessSchema } from "@turnkeeper/core";
import { sessionMemoryOptionsSchema } from "@turnkeeper/session-memory";
import { telegramWebhookSchema } from "@turnkeeper/telegram";
import * as z from "zod";

export const PLATFORMS = ["telegram", "discord"] as const;
export type Platform = (typeof PLATFORMS)[number];

const { chats, admins, blocked } = accessSchema.shape;

const name = z.string().trim().min(1, { error: "This cannot be empty. Leave the key out." });

const httpUrl = z
  .url({ protocol: /^https?$/, error: "Expected an http or https URL." })
  .transform((url) => url.replace(/\/+$/, ""));

const chatSchema = z.preprocess(
  (chat) => (typeof chat === "object" ? chat : { id: chat }),
  chats.element.out.extend({ systemPromptFile: name.optional() }),
);

/** Both platforms number their chats and people. A name here would silently match nobody. */
function requireNumeric(
  list: readonly (string | { id: string })[],
  context: z.RefinementCtx,
): void {
  const message =
    "Expected an id, in digits, and not a name. `turnkeeper pair` and /allow list a chat without one.";
  for (const [index, item] of list.entries()) {
    const isNumeric = /^-?\d+$/.test(typeof item === "string" ? item : item.id);
    if (!isNumeric) context.addIssue({ code: "custom", path: [index], message });
  }
}

const channelSchema = z.strictObject({
  chats: z.array(chatSchema).superRefine(requireNumeric).default([]),
  admins: admins.superRefine(requireNumeric),
  blocked: blocked.unwrap().superRefine(requireNumeric).optional(),
  token: z
    .string()
    .trim()
    .min(1, {
      error: "The token is empty. Paste the bot's token, or name a variable that has it.",
    })
    .refine((token) => !token.startsWith("$"), {
      error: `A variable needs braces, as in "\${NAME}".`,
    }),
  apiRoot: httpUrl.optional(),
});

const transcribeSchema = z
  .strictObject({
    url: httpUrl.optional(),
    model: name.optional(),
    key: name.optional(),
    language: name.optional(),
    command: z
      .array(z.string())
      .refine(([program, ...args]) => program && args.some((arg) => arg.includes("{file}")), {
        error: 'Give the program and then its arguments, with "{file}" where the audio goes.',
      })
      .optional(),
  })
  .refine(
    ({ command, ...endpoint }) => (command ? Object.keys(endpoint).length === 0 : endpoint.url),
    {
      error: 'Give either "url", with its "model" and "key", or "command" alone.',
    },
  );

/** The library's own schemas, and the keys that only the command has. */
export const configSchema = autoReplySettingsSchema.extend({
  systemPromptFile: name.optional(),
  transcribe: transcribeSchema.optional(),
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
/** With every path made absolute, and the prompt files read. `file` is where it came from. */
export type Config = ConfigFile & { file: string; memory: { dir: string } };
export type TranscribeConfig = NonNullable<Config["transcribe"]>;
export type TelegramConfig = NonNullable<Config["telegram"]>;
export type DiscordConfig = NonNullable<Config["discord"]>;
