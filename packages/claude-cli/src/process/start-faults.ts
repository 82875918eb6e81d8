import type { Answer } from "../protocol/messages.js";
import type { Child } from "./child.js";
import { LOGIN_HEADER } from "./inherited.js";

/** Older versions do not report a missing session by a code, and some do not report a run's cost. */
const OLDEST_VERSION = "2.1.337";
const TESTED_VERSION = "2.1.358";
/** Without the flag, npm 12 skips the script that installs the binary. */
const INSTALL =
  "npm install -g --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code@latest";

export const LOGIN_REMEDY =
  "Set ANTHROPIC_API_KEY, or CLAUDE_CODE_OAUTH_TOKEN from `claude setup-token`, or CLAUDE_CODE_USE_BEDROCK, _VERTEX or _FOUNDRY with that provider's variables, or point claude.configDir at a config dir that has a login.";

const rank = (version: string): number =>
  version.split(".", 3).reduce((sum, part) => sum * 10_000 + Number.parseInt(part, 10), 0);

/** Waits for a new process to be ready. Gives the cause and remedy if it did not start, or is too old. */
export async function findStartFault(child: Child, command: string): Promise<string | undefined> {
  const tooOld = (evidence: string): string =>
    `The claude CLI "${command}" is too old: ${evidence}, and ${OLDEST_VERSION} or later is needed. Update it with \`${INSTALL}\`; version ${TESTED_VERSION} is known to work.`;

  const initAnswer = await child.ready;
  if (initAnswer) {
    const { claude_code_version: version } = initAnswer;
    if (!version) return tooOld("it does not report its version");
    return rank(version) < rank(OLDEST_VERSION) ? tooOld(`it is version ${version}`) : undefined;
  }
  const { detail, spawnError } = await child.exited;
  if (spawnError === "ENOENT")
    return `The claude CLI was not found as "${command}". Install it with \`${INSTALL}\`, or set claude.command to its path.`;
  if (/sandbox required but unavailable/i.test(detail))
    return `The claude CLI cannot confine commands: ${detail}\nInstall bubblewrap and socat, or turn the profile's sandbox off.`;
  const unknownOption = /unknown option '([^']+)'/.exec(detail)?.[1];
  if (unknownOption) return tooOld(`it does not know ${unknownOption}`);
  return `The claude CLI "${command}" did not start: ${detail}\nCheck that claude.command is an executable claude, and update it if it is older than version ${TESTED_VERSION}.`;
}

/** The cause and remedy if the CLI has no login. Whether a login is valid shows only in a run. */
export function findLoginFault(
  { account }: Answer,
  env: Readonly<Record<string, string>>,
  configDir: string,
): string | undefined {
  // The providers find credentials in many places, and the CLI does not report them.
  if (account?.apiProvider === "foundry")
    return env.ANTHROPIC_FOUNDRY_RESOURCE || env.ANTHROPIC_FOUNDRY_BASE_URL
      ? undefined
      : "The claude CLI is set to use Foundry, but has no address for it. Set ANTHROPIC_FOUNDRY_RESOURCE or ANTHROPIC_FOUNDRY_BASE_URL.";
  const loggedOut =
    account?.apiProvider === "firstParty" &&
    account.tokenSource === "none" &&
    (account.apiKeySource ?? "none") === "none" &&
    !account.email &&
    !LOGIN_HEADER.test(env.ANTHROPIC_CUSTOM_HEADERS ?? "");
  return loggedOut
    ? `The claude CLI is not logged in (its config dir is ${configDir}). ${LOGIN_REMEDY}`
    : undefined;
}
