import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse as parseDotEnv } from "dotenv";
import { readText } from "../text-file.js";
import { parseDocument } from "./document.js";
import { check } from "./faults.js";
import { dotEnvBeside, withAbsolutePaths } from "./paths.js";
import { unknownProfiles } from "./profiles.js";
import { readPromptFiles } from "./prompts.js";
import { type Config, configSchema, PLATFORMS } from "./schema.js";
import { expandVariables } from "./variables.js";

export interface LoadOptions {
  /** With `false` the channels' sections are left unread, so their tokens need not be set. */
  channels: boolean | "tokens optional";
  /** Gets the variables of `.env`. By default our own environment, where the runner finds its key. */
  env?: NodeJS.ProcessEnv;
}

/** A variable that is set already wins. */
function loadDotEnv(file: string, env: NodeJS.ProcessEnv): void {
  if (!existsSync(file)) return;
  for (const [name, value] of Object.entries(parseDotEnv(readText(file)))) {
    if (value) env[name] ||= value;
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The config without what this command need not read. A cron job may lack the bot's secrets. */
function wanted(
  value: unknown,
  channels: LoadOptions["channels"],
  env: NodeJS.ProcessEnv,
): unknown {
  if (channels === true || !isObject(value)) return value;
  const sections = PLATFORMS.map((platform) => {
    const section = channels ? value[platform] : undefined;
    if (!isObject(section)) return [platform, section];
    const { token, webhook, ...rest } = section;
    const isSet = expandVariables(token, env).faults.length === 0;
    return [platform, { ...rest, token: isSet ? token : "unset" }];
  });
  return { ...value, ...Object.fromEntries(sections) };
}

export function loadConfig(file: string, { channels, env = process.env }: LoadOptions): Config {
  if (!existsSync(file)) {
    throw new Error(
      `There is no config at ${resolve(file)}. Run \`turnkeeper init\` to write one, or pass --config FILE.`,
    );
  }
  loadDotEnv(dotEnvBeside(file), env);
  const document = parseDocument(file, readText(file));
  const expanded = expandVariables(wanted(document.value, channels, env), env);
  if (expanded.faults.length > 0) throw document.error(expanded.faults);
  const checked = check(configSchema, expanded.value);
  if (checked.faults) throw document.error(checked.faults);
  if (channels && !checked.data.telegram && !checked.data.discord) {
    const message = 'No channel is set. Add "telegram" or "discord", with its "token".';
    throw document.error([{ path: [], message }]);
  }
  const faults = [
    ...unknownProfiles(checked.data),
    ...readPromptFiles(dirname(file), checked.data),
  ];
  if (faults.length > 0) throw document.error(faults);
  return withAbsolutePaths(file, checked.data);
}

/** Every value that must never be printed. */
export function secretsOf({ telegram, discord, database, claude, transcribe }: Config): string[] {
  const variables = Object.entries({ ...process.env, ...claude.env })
    .filter(([name]) => /^(ANTHROPIC|CLAUDE).*(KEY|TOKEN)$/.test(name))
    .map(([, value]) => value);
  return [
    telegram?.token,
    telegram?.webhook?.secret,
    discord?.token,
    database,
    transcribe?.key,
    ...variables,
  ].filter((secret): secret is string => secret !== undefined && secret.length >= 8);
}
