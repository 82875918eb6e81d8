import { parseOptions } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { type ClaudeCliOptions, claudeCliOptionsSchema } from "../options.js";
import { buildEnvironment, scrub } from "../process/environment.js";
import { usesCloud } from "../process/inherited.js";

/** The part of `fetch` that the check uses, so that a caller can send it through a proxy. */
type Fetch = (
  url: string,
  init: {
    method: string;
    headers: Record<string, string>;
    body: string;
    redirect: "manual";
    signal: AbortSignal;
  },
) => Promise<{ status: number; json(): Promise<unknown> }>;

const TIMEOUT_MS = 15_000;
/** Any name will do, because the API checks the key before it looks for the model. */
const MODEL = "claude-sonnet-4-5";

const countSchema = z.object({ input_tokens: z.number() });
const errorSchema = z.object({ error: z.object({ message: z.string() }) });

function headersOf(env: Readonly<Record<string, string>>): Record<string, string> {
  const custom = (env.ANTHROPIC_CUSTOM_HEADERS ?? "").matchAll(/^\s*([^\s:]+)\s*:(.*)$/gm);
  return {
    "content-type": "application/json",
    "anthropic-version": "2023-06-01",
    ...(env.ANTHROPIC_API_KEY && { "x-api-key": env.ANTHROPIC_API_KEY }),
    ...(env.ANTHROPIC_AUTH_TOKEN && { authorization: `Bearer ${env.ANTHROPIC_AUTH_TOKEN}` }),
    ...Object.fromEntries(
      Array.from(custom, ([, name = "", value]) => [name.toLowerCase(), value]),
    ),
  };
}

/** The reason why this login cannot be checked without the CLI, or nothing if it can. */
function reasonNotToTry(env: Readonly<Record<string, string>>): string | undefined {
  if (usesCloud(env) || !(env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN))
    return "the login is not an API key";
  const hasOwnCertificates = env.CLAUDE_CODE_CLIENT_CERT || env.NODE_EXTRA_CA_CERTS;
  const isOwnService = env.ANTHROPIC_BASE_URL?.startsWith("https:");
  return hasOwnCertificates && isOwnService
    ? "the service needs certificates of its own"
    : undefined;
}

/**
 * Tries the API key at the base URL by counting a word's tokens, which costs nothing. Resolves to what
 * it found, or rejects with the remedy.
 */
export async function checkApiKey(options: ClaudeCliOptions, post: Fetch = fetch): Promise<string> {
  const settings = parseOptions("checkApiKey", claudeCliOptionsSchema, options);
  const env = buildEnvironment(process.env, {}, settings.env);
  const reason = reasonNotToTry(env);
  if (reason) return `not tried, since ${reason}. \`turnkeeper chat\` tries it on the model`;

  const base = (env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com").replace(/\/+$/, "");
  const fault = (what: string): Error => new Error(scrub(`${base} ${what}`, settings));
  const response = await post(`${base}/v1/messages/count_tokens`, {
    method: "POST",
    headers: headersOf(env),
    body: JSON.stringify({ model: MODEL, messages: [{ role: "user", content: "Hello" }] }),
    // A redirect would take the key to another host.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    const cause = scrub(Object(error).cause ?? error, settings);
    throw fault(`cannot be reached: ${cause}. Check the network and ANTHROPIC_BASE_URL.`);
  });
  const { status } = response;
  const body = await response.json().catch(() => undefined);
  const message = errorSchema.safeParse(body).data?.error.message ?? "";
  if (status === 401 || status === 403)
    throw fault(
      `refuses the key (HTTP ${status}). Check ANTHROPIC_API_KEY, in .env or the environment.`,
    );
  if (countSchema.safeParse(body).success || (status < 500 && message.includes(MODEL)))
    return scrub(`${base} accepts it`, settings);
  throw fault(
    `did not count tokens (${`HTTP ${status} ${message}`.trim()}). Check the account, and ANTHROPIC_BASE_URL, which does not end in /v1.`,
  );
}
