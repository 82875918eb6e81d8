import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { secretsInArguments, secretsInText, secretsInValue } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import type { Folder } from "../session/folder.js";

const INHERITED = /^(PATH|USER|LANG|LC_ALL|TZ|HTTPS?_PROXY|https?_proxy)$/;
/** These name files, and a relative path would lead nowhere from the agent's working folder. */
const INHERITED_PATHS = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/;

const inherited = (): [name: string, value: string][] =>
  Object.entries(process.env).flatMap(([name, value = ""]): [string, string][] => {
    if (value && INHERITED_PATHS.test(name)) return [[name, resolve(value)]];
    return INHERITED.test(name) ? [[name, value]] : [];
  });

/** A process's whole environment: the allowlist, then its own folders, then the operator's `env`. */
export function buildEnvironment(
  { env }: Settings,
  folder: Folder,
  timeZone: string | undefined,
): Record<string, string> {
  // The calls of our tools, with their secret, must not travel through a proxy.
  const { NO_PROXY, no_proxy } = { ...process.env, ...env };
  const direct = [NO_PROXY, no_proxy, "127.0.0.1"].filter(Boolean).join(",");
  const all: Record<string, string | undefined> = {
    ...Object.fromEntries(inherited()),
    ...(timeZone && { TZ: timeZone }),
    HOME: folder.home,
    TMPDIR: folder.temp,
    GIT_CEILING_DIRECTORIES: folder.root,
    ...env,
    NO_PROXY: direct,
    no_proxy: direct,
  };
  // An empty value unsets a variable.
  return Object.fromEntries(
    Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}

/** The keys and tokens that the agent is given, also those within its files of settings. */
export const secretsOf = ({ command, env, files }: Settings): string[] => [
  ...secretsInArguments(command.slice(1)),
  ...[...inherited(), ...Object.entries(env)].flatMap((entry) => secretsInValue(...entry)),
  ...Object.values(files).flatMap((content) =>
    secretsInText(typeof content === "string" ? content : JSON.stringify(content)),
  ),
];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of the agent's program, if it is there and may be run. */
export function findProgram({ command: [program = ""], env }: Settings): string | undefined {
  const folders = program.includes("/") ? ["."] : (env.PATH ?? process.env.PATH)?.split(delimiter);
  return folders?.map((folder) => resolve(folder, program)).find(isProgram);
}

export const missingProgram = ({ command: [program], name }: Settings): string =>
  `${program} is missing, or is not executable. Install it, or correct the command of the agent "${name}".`;
