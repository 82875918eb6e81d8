import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Exit,
  type LogLine,
  type ModelStandIn,
  pinnedClaude,
  type RunningCommand,
  startCommand,
} from "@turnkeeper/testkit";
import { filesUnder, textOf } from "../live-files.js";
import { MAIN, type RigConfig } from "../rig.js";

/** `TURNKEEPER_MAIN` names another build of the command. */
export const COMMAND: string = resolve(process.env.TURNKEEPER_MAIN ?? MAIN);

/** One machine: a folder with its own config, data folder and CLI home. */
export interface BotNode {
  readonly name: string;
  readonly dir: string;
  /** The node's own made-up API key, by which the model tells which node is asking. */
  readonly credential: string;
  /** The process that `start` started last. */
  readonly bot: RunningCommand;
  configure(config: RigConfig): void;
  start(onLog?: (line: LogLine) => void): RunningCommand;
  command(args: readonly string[]): Promise<Exit>;
  /** The text of each file under a folder of the data folder, by its path in that folder. */
  files(folder: string): Map<string, string>;
  /** Kills the CLI of one session, or all of the node's CLIs. Returns how many there were. */
  killClis(sessionId?: string): number;
  /** Ends the node's process and the CLIs that it left behind. Resolves to the number of those CLIs. */
  close(): Promise<number>;
}

export function commandLines(): [pid: number, line: string][] {
  if (!existsSync("/proc/self")) {
    const listing = execFileSync("ps", ["-Aww", "-o", "pid=,command="], { encoding: "utf8" });
    return listing.split("\n").map((line) => [Number.parseInt(line, 10), line]);
  }
  return readdirSync("/proc").flatMap((pid): [number, string][] => {
    try {
      return /^\d+$/.test(pid)
        ? [[Number(pid), readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")]]
        : [];
    } catch {
      return [];
    }
  });
}

/** Only this bot's CLIs have its folder of processes on their command line, each with its session. */
function killClis(dataDir: string, sessionId: string = ""): number {
  const mark = join(dataDir, "work", "processes", sessionId);
  const clis = commandLines().filter(([, line]) => line.includes(mark));
  for (const [pid] of clis) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // The process has already exited.
    }
  }
  return clis.length;
}

export function createNode(root: string, name: string, model: ModelStandIn): BotNode {
  const dir = join(root, name);
  const credential = `${model.apiKey}-${name}`;
  mkdirSync(dir, { recursive: true });
  model.accept(credential);
  let bot: RunningCommand | undefined;

  return {
    name,
    dir,
    credential,
    get bot(): RunningCommand {
      if (!bot) throw new Error(`Node ${name} has not been started.`);
      return bot;
    },
    configure({ claude, ...rest }: RigConfig): void {
      const pinned = pinnedClaude({ url: model.url, apiKey: credential }, dir);
      const config = { log: { level: "debug" }, claude: { ...claude, ...pinned }, ...rest };
      writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config, null, 2));
    },
    start(onLog?: (line: LogLine) => void): RunningCommand {
      bot = startCommand(COMMAND, ["run"], { cwd: dir, onLog });
      return bot;
    },
    command: (args) => startCommand(COMMAND, args, { cwd: dir }).exited,
    files(folder: string): Map<string, string> {
      const top = join(dir, "data", folder);
      return new Map(filesUnder(top).map((path) => [path.slice(top.length + 1), textOf(path)]));
    },
    killClis: (sessionId) => killClis(join(dir, "data"), sessionId),
    async close(): Promise<number> {
      await bot?.end("SIGKILL");
      return killClis(join(dir, "data"));
    },
  };
}
