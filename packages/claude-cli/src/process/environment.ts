import { describeError } from "@turnkeeper/core/adapter";
import type { Settings } from "../options.js";
import { inherit, type Variables } from "./inherited.js";

const LOCKED_DOWN = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // A background task starts a turn of its own, which only some callers listen for.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // These logs would land in the home folder, out of `forget`'s reach.
  CLAUDE_CODE_SKIP_MCP_DEBUG_LOG_FILES: "1",
  // The default of ten keeps a chat waiting three minutes for a 401.
  CLAUDE_CODE_MAX_RETRIES: "2",
};

/** A process's whole environment: the allowlist, then the runner's variables, then the operator's. */
export function buildEnvironment(
  outer: Variables,
  own: Variables,
  operator: Variables,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...inherit(outer, operator), ...LOCKED_DOWN, ...own, ...operator }).filter(
      (entry): entry is [string, string] => Boolean(entry[1]),
    ),
  );
}

export const SECRET_NAME: RegExp = /KEY|TOKEN(_BEDROCK)?$|SECRET|PASS|HEADER/i;

const MAX_DETAIL_LENGTH = 2000;
/** Shorter values are flags such as `1`, and redacting them would shred the text. */
const MIN_SECRET_LENGTH = 6;

const URL_PASSWORD = /(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;

const serversOf = ({ mcpServers, profiles }: Settings) =>
  [{ mcpServers }, ...Object.values(profiles)].flatMap((profile) =>
    Object.values(profile.mcpServers ?? {}),
  );

const serverVariables = (settings: Settings): [name: string, value: string][] =>
  serversOf(settings).flatMap((server) =>
    "url" in server ? [] : Object.entries(server.env ?? {}),
  );

/**
 * The keys and tokens that the CLI and its MCP servers are given. An ordinary value, such as
 * `production`, must not count: people would be asked to approve a command that they cannot read.
 */
export function secretsOf(settings: Settings): string[] {
  return [
    ...Object.entries(buildEnvironment(process.env, {}, settings.env))
      .filter(([name]) => SECRET_NAME.test(name))
      // An error quotes a header's value without its name, and without the other headers.
      .flatMap(([name, value]) =>
        name.endsWith("HEADERS")
          ? value.split("\n").map((line) => line.replace(/^[^:]*:/, "").trim())
          : value,
      ),
    ...serverVariables(settings).flatMap(([name, value]) =>
      SECRET_NAME.test(name) ? value : (value.match(URL_PASSWORD) ?? []),
    ),
    ...serversOf(settings).flatMap((server) =>
      "url" in server ? Object.values(server.headers ?? {}) : [],
    ),
  ]
    .map((secret) => secret.replace(/^(Bearer|Basic) /i, ""))
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH);
}

/** Removes secrets from an error or from the CLI's output, and shortens it for a log. */
export function scrub(error: unknown, settings: Settings): string {
  // A failing server may print any of its variables, and a log can do without them all.
  const values = serverVariables(settings)
    .map(([, value]) => value)
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
  return describeError(error, [...values, ...secretsOf(settings)])
    .replace(/sk-ant-[\w-]+|(?<=:\/\/)[^\s/@]+(?=@)/g, "[redacted]")
    .trim()
    .slice(0, MAX_DETAIL_LENGTH);
}
