import {
  errorDetail,
  MIN_SECRET_LENGTH,
  secretsInArguments,
  secretsInHeader,
  secretsInText,
  secretsInValue,
} from "@turnkeeper/runner-kit";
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

const serversOf = ({ mcpServers, profiles }: Settings) =>
  [{ mcpServers }, ...Object.values(profiles)].flatMap((profile) =>
    Object.values(profile.mcpServers ?? {}),
  );

const serverVariables = (settings: Settings): [name: string, value: string][] =>
  serversOf(settings).flatMap((server) =>
    "url" in server ? [] : Object.entries(server.env ?? {}),
  );

/** The keys and tokens that the CLI and its MCP servers are given. */
export function secretsOf(settings: Settings): string[] {
  const own = Object.entries(buildEnvironment(process.env, {}, settings.env));
  return [
    ...[...own, ...serverVariables(settings)].flatMap((entry) => secretsInValue(...entry)),
    ...serversOf(settings).flatMap((server) => {
      if (!("url" in server)) return secretsInArguments(server.args ?? []);
      const headers = Object.entries(server.headers ?? {});
      return [
        ...secretsInText(server.url),
        ...headers.flatMap((entry) => secretsInHeader(...entry)),
      ];
    }),
  ];
}

/** Removes secrets from an error or from the CLI's output, and shortens it for a log. */
export function scrub(error: unknown, settings: Settings): string {
  // A failing server may print any of its variables, and a log can do without them all.
  const values = serverVariables(settings)
    .map(([, value]) => value)
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
  return errorDetail(error, [...values, ...secretsOf(settings)]);
}
