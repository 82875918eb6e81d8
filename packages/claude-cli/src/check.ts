import type { Child } from "./child.js";
import type { Greeting } from "./protocol.js";

/** The first to honour both `client_composed` and `--system-prompt-snapshot`. */
const OLDEST_VERSION = "2.1.257";
const TESTED_VERSION = "2.1.358";
const INSTALL = "npm install -g @anthropic-ai/claude-code@latest";

const rank = (version: string): number =>
  version.split(".", 3).reduce((sum, part) => sum * 10_000 + Number.parseInt(part, 10), 0);

/** Waits for a new process to be ready. Throws, with the remedy, if it could take no run. */
export async function checkChild(
  child: Child,
  { command, configDir }: { command: string; configDir: string },
): Promise<Greeting> {
  const tooOld = (evidence: string): Error =>
    new Error(
      `The claude CLI "${command}" is too old: ${evidence}. Update it with \`${INSTALL}\`; version ${TESTED_VERSION} is known to work.`,
    );

  const greeting = await child.ready;
  if (!greeting) {
    const { detail, spawnError } = await child.exited;
    if (spawnError === "ENOENT")
      throw new Error(
        `The claude CLI was not found as "${command}". Install it with \`${INSTALL}\`, or set claude.command to its path.`,
      );
    const unknownOption = /unknown option '([^']+)'/.exec(detail)?.[1];
    if (unknownOption) throw tooOld(`it does not know ${unknownOption}`);
    throw new Error(
      `The claude CLI "${command}" did not start: ${detail}\nCheck that claude.command is an executable claude, and update it if it is older than version ${TESTED_VERSION}.`,
    );
  }

  const { claude_code_version: version, account } = greeting;
  if (version && rank(version) < rank(OLDEST_VERSION)) throw tooOld(`it is version ${version}`);
  // Other providers, such as Bedrock, bring credentials that the CLI does not report.
  const loggedOut =
    account?.apiProvider === "firstParty" &&
    account.tokenSource === "none" &&
    (account.apiKeySource ?? "none") === "none" &&
    !account.email;
  if (loggedOut)
    throw new Error(
      `The claude CLI is not logged in (its config dir is ${configDir}). Set ANTHROPIC_API_KEY, or CLAUDE_CODE_OAUTH_TOKEN from \`claude setup-token\`, or point claude.configDir at a config dir that has a login.`,
    );
  return greeting;
}
