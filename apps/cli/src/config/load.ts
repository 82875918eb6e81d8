import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { describeError } from "@turnkeeper/core/internal";
import { parse as parseDotEnv } from "dotenv";
import { parseDocument } from "./document.js";
import { check } from "./faults.js";
import { type Config, type ConfigFile, configSchema } from "./schema.js";
import { expandVariables } from "./variables.js";

/** A byte order mark decides. Without one, what is not UTF-8 is read as Windows-1252. */
function readText(file: string): string {
  let text: string;
  try {
    const data = readFileSync(file);
    text = legacyHookDecode(data, isUtf8(data) ? "utf-8" : "windows-1252");
  } catch (error) {
    throw new Error(
      `Cannot read ${file}: ${describeError(error)}. It must be a file that this user can read.`,
    );
  }
  if (text.includes("\0")) throw new Error(`${file} is not a text file. Save it as UTF-8.`);
  return text;
}

/** Into our own environment, where the runner looks for its key. A variable that is set wins. */
function loadDotEnv(file: string): void {
  if (!existsSync(file)) return;
  for (const [name, value] of Object.entries(parseDotEnv(readText(file)))) {
    if (value) process.env[name] ||= value;
  }
}

function withPathsFrom(folder: string, config: ConfigFile): Config {
  const path = (written: string): string =>
    resolve(folder, written.replace(/^~(?=$|\/)/, homedir()));
  const { command, configDir } = config.claude;
  return {
    ...config,
    dataDir: path(config.dataDir),
    memory: { ...config.memory, dir: join(path(config.dataDir), "memory") },
    claude: {
      ...config.claude,
      // A bare name is looked up on the PATH.
      command: /[/\\]/.test(command) ? path(command) : command,
      configDir: configDir === undefined ? undefined : path(configDir),
    },
  };
}

/** With `channels: false` the channels' sections are left unread, so their tokens need not be set. */
export function loadConfig(file: string, { channels }: { channels: boolean }): Config {
  if (!existsSync(file)) {
    throw new Error(
      `There is no config at ${resolve(file)}. Run \`turnkeeper init\` to write one, or pass --config FILE.`,
    );
  }
  const folder = dirname(resolve(file));
  loadDotEnv(join(folder, ".env"));
  const document = parseDocument(file, readText(file));
  const { value } = document;
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const wanted =
    channels || !isObject ? value : { ...value, telegram: undefined, discord: undefined };

  const expanded = expandVariables(wanted, process.env);
  if (expanded.faults.length > 0) throw document.error(expanded.faults);
  const checked = check(configSchema, expanded.value);
  if (checked.faults) throw document.error(checked.faults);
  if (channels && !checked.data.telegram && !checked.data.discord) {
    const message = 'No channel is set. Add "telegram" or "discord", with its "token" and "chats".';
    throw document.error([{ path: [], message }]);
  }
  return withPathsFrom(folder, checked.data);
}

/** Every value that must never be printed. */
export function secretsOf({ telegram, discord, database, claude }: Config): string[] {
  const variables = Object.entries({ ...process.env, ...claude.env })
    .filter(([name]) => /^(ANTHROPIC|CLAUDE).*(KEY|TOKEN)$/.test(name))
    .map(([, value]) => value);
  return [
    telegram?.token,
    telegram?.webhook?.secret,
    discord?.token,
    database,
    ...variables,
  ].filter((secret): secret is string => secret !== undefined && secret.length >= 8);
}
