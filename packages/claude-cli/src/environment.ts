import { describeError } from "@turnkeeper/core/adapter";
import type { Settings } from "./options.js";

type Variables = Readonly<Record<string, string | undefined>>;

const CREDENTIALS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

const INHERITED = [
  ...["PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR", "ANTHROPIC_BASE_URL"],
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"],
];

const LOCKED_DOWN = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // A background task would start a turn that nobody is listening to.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // These logs would land in the home folder, out of `forget`'s reach.
  CLAUDE_CODE_SKIP_MCP_DEBUG_LOG_FILES: "1",
  // The default of ten keeps a chat waiting three minutes for a 401.
  CLAUDE_CODE_MAX_RETRIES: "2",
};

/** A process's whole environment: the allowlist, then the runner's variables, then the operator's. */
export function buildEnvironment(
  inherited: Variables,
  own: Variables,
  operator: Variables,
): Record<string, string> {
  // The CLI ranks credentials by kind, so an inherited one could beat the operator's choice.
  const names = CREDENTIALS.some((name) => operator[name])
    ? INHERITED
    : [...INHERITED, ...CREDENTIALS];
  const allowed = Object.fromEntries(names.map((name) => [name, inherited[name]]));
  return Object.fromEntries(
    Object.entries({ ...allowed, ...LOCKED_DOWN, ...own, ...operator }).filter(
      (entry): entry is [string, string] => Boolean(entry[1]),
    ),
  );
}

const MAX_DETAIL_LENGTH = 2000;
/** Shorter values are switches, and redacting them would shred the text. */
const MIN_SECRET_LENGTH = 6;

/** Makes an error, or the CLI's words, fit for a log. */
export function scrub(error: unknown, { env, mcpServers }: Settings): string {
  const secrets = [
    ...Object.entries(buildEnvironment(process.env, {}, env))
      .filter(([name]) => /KEY|TOKEN$|SECRET|PASS|HEADERS/i.test(name))
      .map(([, value]) => value),
    ...Object.values(mcpServers).flatMap((server) =>
      Object.values(("url" in server ? server.headers : server.env) ?? {}),
    ),
  ]
    .map((secret) => secret.replace(/^Bearer /, ""))
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  return describeError(error, secrets)
    .replace(/sk-ant-[\w-]+|(?<=:\/\/)[^\s/@]+(?=@)/g, "[redacted]")
    .trim()
    .slice(0, MAX_DETAIL_LENGTH);
}
