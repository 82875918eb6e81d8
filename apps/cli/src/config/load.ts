import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse as parseDotEnv } from "dotenv";
import { CHANNELS, channelsOf, PLATFORMS, type Platform } from "../channels/table.js";
import { RUNNER_NAMES, RUNNERS } from "../runners/table.js";
import { readText } from "../text-file.js";
import { readPromptFiles, unknownAgents, unknownProfiles } from "./chats.js";
import { parseDocument } from "./document.js";
import { validate } from "./faults.js";
import { resolveKnowledge, unfitKnowledge } from "./knowledge.js";
import { dotEnvBeside, withAbsolutePaths } from "./paths.js";
import { type Config, configSchema } from "./schema.js";
import { expandVariables } from "./variables.js";

export interface LoadOptions {
  /**
   * How much of the channels' sections to read. With `false` they are skipped, and with
   * `"tokens optional"` their secrets may be unset, as they often are for a cron job.
   */
  channels: boolean | "tokens optional";
  /** For `doctor`, which reports on each knowledge folder by itself. */
  allowUnfitKnowledge?: boolean;
  /** Receives the variables of `.env`. The default is `process.env`, where the runner finds its key. */
  env?: NodeJS.ProcessEnv;
}

/** A variable that is set already keeps its value. */
function loadDotEnv(file: string, env: NodeJS.ProcessEnv): void {
  if (!existsSync(file)) return;
  for (const [name, value] of Object.entries(parseDotEnv(readText(file)))) {
    if (value) env[name] ||= value;
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function withTokensOptional(platform: Platform, section: unknown, env: NodeJS.ProcessEnv): unknown {
  if (!isObject(section)) return section;
  const { tokens, receivingKeys = [] } = CHANNELS[platform];
  const kept = { ...section };
  for (const key of receivingKeys) delete kept[key];
  for (const key of Object.keys(tokens)) {
    if (expandVariables(section[key], env).faults.length > 0) kept[key] = "unset";
  }
  return kept;
}

function partsToRead(
  value: unknown,
  channels: LoadOptions["channels"],
  env: NodeJS.ProcessEnv,
): unknown {
  if (channels === true || !isObject(value)) return value;
  const sections = PLATFORMS.map((platform) => [
    platform,
    channels ? withTokensOptional(platform, value[platform], env) : undefined,
  ]);
  return { ...value, ...Object.fromEntries(sections) };
}

export function loadConfig(file: string, options: LoadOptions): Config {
  const { channels, allowUnfitKnowledge, env = process.env } = options;
  if (!existsSync(file)) {
    throw new Error(
      `There is no config at ${resolve(file)}. Run \`turnkeeper init\` to write one, or pass --config FILE.`,
    );
  }
  loadDotEnv(dotEnvBeside(file), env);
  const document = parseDocument(file, readText(file));
  const expanded = expandVariables(partsToRead(document.value, channels, env), env);
  if (expanded.faults.length > 0) throw document.error(expanded.faults);
  const checked = validate(configSchema, expanded.value);
  if (checked.faults) throw document.error(checked.faults);
  if (channels && channelsOf(checked.data).length === 0) {
    const names = PLATFORMS.map((platform) => `"${platform}"`).join(" or ");
    const message = `No channel is set. Add ${names}, with its "token".`;
    throw document.error([{ path: [], message }]);
  }
  resolveKnowledge(dirname(file), checked.data);
  const faults = [
    ...unknownAgents(checked.data),
    ...unknownProfiles(checked.data),
    ...readPromptFiles(dirname(file), checked.data),
    // Commands such as `forget` and `backup` search nothing, and must work without the folder.
    ...(channels === true && !allowUnfitKnowledge
      ? unfitKnowledge(dirname(file), checked.data)
      : []),
  ];
  if (faults.length > 0) throw document.error(faults);
  return withAbsolutePaths(file, checked.data);
}

/** Hiding a shorter value would blank ordinary words in the log. */
const MIN_SECRET_LENGTH = 8;

/** Every value that must never be printed. */
export function secretsOf(config: Config): string[] {
  const { database, transcribe } = config;
  return [
    ...channelsOf(config).flatMap(({ platform, section }) => CHANNELS[platform].secrets(section)),
    ...RUNNER_NAMES.flatMap((name) => RUNNERS[name].secrets(config[name])),
    database,
    config.triggers?.token,
    transcribe && "url" in transcribe ? transcribe.key : undefined,
  ].filter((secret): secret is string => (secret?.length ?? 0) >= MIN_SECRET_LENGTH);
}
