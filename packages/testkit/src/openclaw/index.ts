import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import * as z from "zod";
import { freePort } from "../loopback.js";
import { type ModelStandIn, pinnedClaude } from "../model/index.js";
import { type OpenClawChats, openClawConfig } from "./config.js";
import { relayAsPlainText } from "./html-relay.js";

export interface OpenClawOptions extends OpenClawChats {
  /** The `openclaw` package's folder, or one in which it was installed with npm. */
  install: string;
  /** A Node binary that this OpenClaw accepts. */
  node: string;
  /** A scratch folder, for OpenClaw's home and all that OpenClaw writes. */
  dir: string;
  model: Pick<ModelStandIn, "url" | "apiKey">;
}

/** A real OpenClaw, set up to talk only to stand-ins on loopback. */
export interface OpenClaw {
  readonly version: string;
  readonly stateDir: string;
  readonly workspaceDir: string;
  /** Runs `openclaw ARGS…` to its end, and gives what it printed. */
  run(...args: string[]): Promise<string>;
  /** Starts the gateway and returns at once. It is ready when the stand-in is `listening()`. */
  start(): OpenClawGateway;
  /** Call this after the gateway has stopped. */
  close(): Promise<void>;
}

export interface OpenClawGateway {
  /** The gateway leads a process group of its own. */
  readonly pid: number;
  /**
   * Rejects, with the end of the log, if the gateway exits before `stop`. Race this promise with
   * whatever you wait for.
   */
  readonly crashed: Promise<never>;
  log(): string;
  stop(): Promise<void>;
}

const STOP_GRACE_MS = 20_000;
const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function findPackage(install: string): string {
  const found = [resolve(install, "node_modules/openclaw"), resolve(install)].find((folder) =>
    existsSync(join(folder, "openclaw.mjs")),
  );
  if (found) return found;
  throw new Error(`There is no OpenClaw in ${install}. Run "npm install openclaw" there.`);
}

/** OpenClaw clears `ANTHROPIC_*` for its child, so the `claude` that it finds sets them again. */
async function writeWrapper(bin: string, claude: ReturnType<typeof pinnedClaude>): Promise<void> {
  const variables = Object.entries({
    ...claude.env,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  }).map(([name, value]) => (value ? `export ${name}=${quote(value)}` : `unset ${name}`));
  const script = ["#!/bin/sh", ...variables, `exec ${quote(claude.command)} "$@"`, ""].join("\n");
  await mkdir(bin, { recursive: true });
  await writeFile(join(bin, "claude"), script, { mode: 0o755 });
}

function startGateway(node: string, main: string, env: NodeJS.ProcessEnv): OpenClawGateway {
  const child = spawn(node, [main, "gateway", "run"], {
    env,
    cwd: env.HOME,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const { pid } = child;
  const exited = once(child, "exit");
  if (pid === undefined) {
    exited.catch(() => undefined);
    throw new Error(`Could not run ${node}. Give the path of a Node binary.`);
  }
  let log = "";
  let stopping = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      log += text;
    });
  }
  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      process.kill(-pid, signal);
    } catch {
      // Every process of the group has ended already.
    }
  };
  const kill = (): void => signalGroup("SIGKILL");
  process.once("exit", kill);
  const crashed = new Promise<never>((_, reject) => {
    child.once("close", () => {
      if (!stopping) reject(new Error(`The OpenClaw gateway exited:\n${log.slice(-4000)}`));
    });
  });
  crashed.catch(() => undefined);
  return {
    pid,
    crashed,
    log: (): string => log,
    async stop(): Promise<void> {
      stopping = true;
      signalGroup("SIGTERM");
      const timer = setTimeout(kill, STOP_GRACE_MS);
      await exited;
      clearTimeout(timer);
      kill();
      process.off("exit", kill);
    },
  };
}

/** Configures an installed OpenClaw in a scratch home, on the pinned claude CLI. */
export async function setUpOpenClaw(options: OpenClawOptions): Promise<OpenClaw> {
  const root = findPackage(options.install);
  const main = join(root, "openclaw.mjs");
  const manifest = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
  const { version } = z.object({ version: z.string() }).parse(manifest);
  const node = resolve(options.node);
  const claude = pinnedClaude(options.model, options.dir);
  const bin = resolve(options.dir, "bin");
  await writeWrapper(bin, claude);
  // No variable is inherited, so that no real credential can reach OpenClaw.
  const env = {
    HOME: claude.env.HOME,
    TMPDIR: claude.env.TMPDIR,
    PATH: [bin, dirname(node), "/usr/bin", "/bin"].join(delimiter),
    NO_COLOR: "1",
    npm_config_offline: "true",
  };
  const stateDir = resolve(options.dir, "home/.openclaw");
  const relay = await relayAsPlainText(options.telegram.apiRoot);
  const config = openClawConfig(
    { ...options, telegram: { token: options.telegram.token, apiRoot: relay.url } },
    { port: await freePort(), token: randomUUID(), logFile: resolve(options.dir, "openclaw.log") },
    version,
  );
  await mkdir(stateDir, { recursive: true });
  await writeFile(join(stateDir, "openclaw.json"), JSON.stringify(config, null, 2));
  return {
    version,
    stateDir,
    workspaceDir: join(stateDir, "workspace"),
    async run(...args: string[]): Promise<string> {
      const running = promisify(execFile)(node, [main, ...args], { env, cwd: env.HOME });
      running.child.stdin?.end();
      const { stdout, stderr } = await running;
      return stdout + stderr;
    },
    start: (): OpenClawGateway => startGateway(node, main, env),
    close: relay.close,
  };
}
