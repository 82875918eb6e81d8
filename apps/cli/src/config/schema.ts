import { autoReplySettingsSchema } from "@turnkeeper/auto-reply";
import { sessionMemoryOptionsSchema } from "@turnkeeper/session-memory";
import * as z from "zod";
import { channelSections } from "../channels/table.js";
import { runnerSections } from "../runners/table.js";
import type { Endpoint } from "../transcribe/endpoint.js";
import { httpUrl, nonEmpty, token } from "./values.js";

const transcribeSchema = z
  .strictObject({
    url: httpUrl.optional(),
    model: nonEmpty.optional(),
    key: nonEmpty.optional(),
    language: nonEmpty.optional(),
    command: z
      .array(z.string())
      .refine(([program, ...args]) => program && args.some((arg) => arg.includes("{file}")), {
        error: 'Give the program and then its arguments, with "{file}" where the audio goes.',
      })
      .optional(),
  })
  .transform(({ command, ...endpoint }, context): { command: string[] } | Endpoint => {
    const { url, model } = endpoint;
    if (command && Object.keys(endpoint).length === 0) return { command };
    if (!command && url && model) return { ...endpoint, url, model };
    context.addIssue(
      !command && url
        ? 'Add "model", with the name of a speech-to-text model that this service offers. There is no default, because each service has its own names and retires old ones.'
        : 'Give either "url", with its "model" and "key", or "command" alone.',
    );
    return z.NEVER;
  });

const serverSchema = z.strictObject({
  port: z.int().min(0).max(65535),
  host: nonEmpty.default("127.0.0.1"),
});

/** The library's own schemas, and the keys that only the command has. */
export const configSchema = autoReplySettingsSchema.extend({
  ...channelSections,
  ...runnerSections,
  systemPromptFile: nonEmpty.optional(),
  transcribe: transcribeSchema.optional(),
  dataDir: z.string().min(1).default("./data"),
  database: z
    .string()
    .regex(/^postgres(ql)?:\/\//, {
      error: "Expected a postgres:// URL. Leave it out to use SQLite.",
    })
    .optional(),
  memory: sessionMemoryOptionsSchema.omit({ dir: true }).prefault({}),
  log: z
    .strictObject({ level: z.enum(["debug", "info", "warn", "error"]).default("info") })
    .prefault({}),
  monitor: serverSchema.optional(),
  triggers: serverSchema.extend({ token }).optional(),
});

export type ConfigFile = z.output<typeof configSchema>;
/** The config with every path made absolute, and the prompt files read. `file` is its own path. */
export type Config = ConfigFile & { file: string; memory: { dir: string } };
