import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { SECRET_NAME } from "../process/environment.js";
import { realPath } from "./paths.js";

type Environment = Readonly<Record<string, string>>;

/** Where keys are commonly kept, from the home folder. */
const KEYS_AT_HOME = [
  ...[".claude", ".claude.json", ".ssh", ".gnupg", ".netrc", ".git-credentials", ".pgpass"],
  ...[".aws", ".azure", ".config/gcloud", ".config/gh", ".docker/config.json", ".kube"],
];
/** Variables that name a file or folder with a key in it. */
const KEY_PATHS =
  /(_CLIENT_KEY|_CERTIFICATE_PATH|_CREDENTIALS|_CREDENTIALS_FILE|_TOKEN_FILE|^CLOUDSDK_CONFIG)$/;

const TRIALS: Readonly<Record<string, string[]>> = {
  bwrap: [
    "--unshare-all",
    "--ro-bind",
    "/",
    "/",
    "--dev",
    "/dev",
    "--proc",
    "/proc",
    "/bin/sh",
    "-c",
    ":",
  ],
  socat: ["-V"],
};

/** The CLI's `sandbox` setting. Commands see `readable` even where it lies within `hidden`. */
export function sandboxSettings(env: Environment, hidden: string[], readable: string[]): object {
  const keys = [
    ...(env.HOME ? KEYS_AT_HOME.map((name) => join(env.HOME ?? "", name)) : []),
    ...Object.entries(env).flatMap(([name, value]) => (KEY_PATHS.test(name) ? value : [])),
  ];
  return {
    enabled: true,
    // Otherwise commands would run unconfined, with only a warning.
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: true,
    allowUnsandboxedCommands: false,
    filesystem: {
      denyRead: [...new Set([...hidden, ...keys.filter(existsSync)].map(realPath))],
      allowRead: readable,
    },
    credentials: {
      envVars: Object.keys(env)
        .filter((name) => SECRET_NAME.test(name))
        .map((name) => ({ name, mode: "deny" })),
    },
  };
}

/** The cause and remedy if commands cannot be confined. The CLI only looks for the programs. */
export async function findSandboxFault(env: Environment): Promise<string | undefined> {
  // macOS has a sandbox built in.
  if (process.platform !== "linux") return undefined;
  for (const [program, args] of Object.entries(TRIALS)) {
    try {
      await promisify(execFile)(program, args, { env: { PATH: env.PATH }, timeout: 30_000 });
    } catch (error) {
      const { code, stderr } = error as { code?: unknown; stderr?: string };
      return code === "ENOENT"
        ? `${program} is not on the PATH. Install bubblewrap and socat (on Debian, \`apt-get install bubblewrap socat\`), or turn the sandbox off.`
        : `${program} does not work here (${stderr?.trim()}). Let this user or container create namespaces, or turn the sandbox off.`;
    }
  }
  return undefined;
}
