import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "tsup";
import { onTestFinished, vi } from "vitest";

const root = join(import.meta.dirname, "../../..");

export interface Program {
  /** Starts the program for the length of the test. `under` is a command that is to run it. */
  start(options?: {
    args?: string[];
    env?: Record<string, string>;
    cwd?: string;
    under?: string[];
  }): Running;
  remove(): void;
}

export interface Running {
  child: ChildProcess;
  lines: string[];
  /** The first line of its output that starts with `prefix`. */
  line(prefix: string): Promise<string>;
  ended: Promise<{ code: number | null; stderr: string }>;
}

/** Compiles `source` against the packages' sources, to run it in processes that can be killed. */
export async function compile(packageName: string, source: string): Promise<Program> {
  const cache = join(root, "packages", packageName, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const dir = mkdtempSync(join(cache, "program-"));
  writeFileSync(join(dir, "main.ts"), source);
  const { paths } = JSON.parse(readFileSync(join(root, "tsconfig.json"), "utf8")).compilerOptions;
  const alias = Object.keys(paths).map((name) => [name, join(root, paths[name][0])]);
  await build({
    config: false,
    silent: true,
    entry: { main: join(dir, "main.ts") },
    outDir: dir,
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
    external: ["pg", "@photostructure/sqlite"],
    esbuildOptions(options): void {
      options.alias = Object.fromEntries(alias);
      options.outExtension = { ".js": ".mjs" };
    },
  });
  return {
    remove: (): void => rmSync(dir, { recursive: true }),
    start({ args = [], env = {}, cwd, under = [] } = {}): Running {
      const [command = "", ...rest] = [...under, process.execPath, join(dir, "main.mjs"), ...args];
      const child = spawn(command, rest, { env, cwd });
      const lines: string[] = [];
      let stderr = "";
      createInterface(child.stdout).on("line", (line) => lines.push(line));
      child.stderr.on("data", (chunk) => {
        stderr += chunk;
      });
      const ended: Running["ended"] = new Promise((resolve) =>
        child.on("close", (code) => resolve({ code, stderr })),
      );
      onTestFinished(async () => {
        child.kill("SIGKILL");
        await ended;
      });
      const find = (prefix: string): string => {
        const line = lines.find((each) => each.startsWith(prefix));
        if (line === undefined)
          throw new Error(`No "${prefix}" in:\n${lines.join("\n")}\n${stderr}`);
        return line;
      };
      const line = (prefix: string): Promise<string> =>
        vi.waitFor(() => find(prefix), { timeout: 60_000, interval: 10 });
      return { child, lines, line, ended };
    },
  };
}

/** The example that a package's README marks as tested. */
export function readmeExample(packageName: string): string {
  const readme = readFileSync(join(root, "packages", packageName, "README.md"), "utf8");
  const code = /<!-- tested -->\n```ts\n(.*?)```/s.exec(readme)?.[1];
  if (!code) throw new Error(`The README of ${packageName} marks no example as tested.`);
  return code;
}
