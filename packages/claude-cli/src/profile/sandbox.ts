import { execFile } from "node:child_process";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { realPath } from "@turnkeeper/runner-kit";

type Environment = Readonly<Record<string, string | undefined>>;

/** Where the system keeps programs, their libraries and their settings. */
const SYSTEM =
  process.platform === "darwin"
    ? [
        ...["/usr", "/bin", "/sbin", "/dev", "/System", "/Library/Developer", "/opt/homebrew"],
        ...["/etc", "/private/etc", "/private/var/select", "/private/var/db/timezone"],
      ]
    : ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/nix/store"];
/** Containers commonly keep an application here, with its secrets. */
const APPLICATIONS = "/usr/src";
/** Variables that commands do not see. */
const SECRET_NAME = /KEY|TOKEN(_BEDROCK)?$|SECRET|PASS|HEADER/i;
/** Variables that name a file or folder with a key in it. */
const KEY_PATHS =
  /(_CLIENT_KEY|_CERTIFICATE_PATH|_CREDENTIALS|_CREDENTIALS_FILE|_TOKEN_FILE|^CLOUDSDK_CONFIG)$/;
/** Variables that name what the network needs: certificates, and the folder of the proxy's socket. */
const NETWORK_PATHS = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|TMPDIR)$/;

/** The programs that the CLI's sandbox needs, each with arguments that show whether it works. */
const TRIALS: Readonly<Record<string, string[]>> = {
  bwrap: "--unshare-all --ro-bind / / --dev /dev --proc /proc /bin/sh -c :".split(" "),
  socat: ["-V"],
};

/** What commands may reach beside the system's programs. The CLI adds the working folder to `write`. */
interface Reach {
  read: string[];
  write: string[];
  hosts: string[];
  /** Paths that stay hidden even where they lie among the system's files. */
  hidden: string[];
}

/**
 * The CLI's `sandbox` setting. Of an allowed and a denied path, the deeper one wins. Commands can
 * read `env.TMPDIR`, so that must be a folder of this one process.
 */
export function sandboxSettings(env: Environment, { read, write, hosts, hidden }: Reach): object {
  const pathsIn = (names: RegExp): string[] =>
    Object.entries(env).flatMap(([name, value]) => (value && names.test(name) ? value : []));
  const node = nodePaths(process.execPath, process.versions.node);
  const system = [...SYSTEM, ...node, ...pathsIn(NETWORK_PATHS)].filter(existsSync);
  const secrets = [...hidden, ...pathsIn(KEY_PATHS), APPLICATIONS, ...privateEntries("/etc")];
  return {
    enabled: true,
    // Otherwise commands would run unconfined, with only a warning.
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: true,
    allowUnsandboxedCommands: false,
    filesystem: {
      denyRead: [...new Set(["/", ...secrets.filter(existsSync).map(realPath)])],
      allowRead: [...new Set([...system, ...read, ...write])],
      allowWrite: write,
    },
    network: { allowedDomains: hosts },
    credentials: {
      envVars: Object.keys(env)
        .filter((name) => SECRET_NAME.test(name))
        .map((name) => ({ name, mode: "deny" })),
    },
  };
}

/** A version manager's folder holds only Node.js. Any other, such as `~/.local`, may hold anything. */
export function nodePaths(binary: string, version: string): string[] {
  const prefix = dirname(dirname(binary));
  if (prefix.includes(version)) return [prefix];
  // A conda environment's Node.js cannot start without the shared libraries beside it.
  if (existsSync(join(prefix, "conda-meta"))) return [dirname(binary), join(prefix, "lib")];
  return [binary, join(prefix, "lib/node_modules")];
}

/** The files and folders under `dir` that not every user may read, such as keys. */
function privateEntries(dir: string): string[] {
  return readdirSync(dir).flatMap((name) => {
    const path = join(dir, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isSymbolicLink()) return [];
    const everyoneNeeds = stats.isDirectory() ? 0o005 : 0o004;
    if ((stats.mode & everyoneNeeds) !== everyoneNeeds) return [path];
    return stats.isDirectory() ? privateEntries(path) : [];
  });
}

/**
 * Tries the sandbox's programs, which the CLI itself only looks for. Resolves to the cause and the
 * remedy if commands cannot be confined on this machine, and to nothing if they can.
 */
export async function checkSandbox(
  { PATH }: Environment = process.env,
): Promise<string | undefined> {
  // macOS has a sandbox built in.
  if (process.platform === "darwin") return undefined;
  for (const [program, args] of Object.entries(TRIALS)) {
    try {
      await promisify(execFile)(program, args, { env: { PATH }, timeout: 30_000 });
    } catch (error) {
      const { code, stderr } = error as { code?: unknown; stderr?: string };
      return code === "ENOENT"
        ? `${program} is not on the PATH. Install bubblewrap and socat (on Debian, \`apt-get install bubblewrap socat\`), or turn the sandbox off.`
        : `${program} does not work here (${stderr?.trim()}). Let this user or container create namespaces, or turn the sandbox off.`;
    }
  }
  return undefined;
}
