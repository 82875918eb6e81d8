import { execFileSync } from "node:child_process";
import {
  type Dirent,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Report, RunEnd, RunEvent, Runner, RunRequest, Tool } from "@turnkeeper/core";
import { build } from "tsup";
import { expect, onTestFinished } from "vitest";
import {
  type ModelBlock,
  type ModelRequest,
  pinnedClaude,
  type Script,
  startModel,
} from "../../testkit/src/model/index.js";
import { type ClaudeCliOptions, claudeCli } from "../src/index.js";

export const MESSAGE: Tool = {
  name: "message",
  description: "Sends a message.",
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
};
export const SETUP = { systemPrompt: "Be brief.", tools: [MESSAGE] };
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

/** The oldest CLI that the runner accepts. Its platform package has the binary, with no install script. */
export function oldestClaude(): string {
  const require = createRequire(import.meta.url);
  const from = require.resolve("claude-code-oldest/package.json");
  const name = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`;
  return join(dirname(createRequire(from).resolve(name)), "claude");
}

/** A model, a scratch folder, and runners on the pinned CLI. All end with the test. */
export async function stage(script?: Script) {
  const model = await startModel(script);
  const scratch = mkdtempSync(join(tmpdir(), "tk-cli-"));
  const dir = join(scratch, "data");
  const pinned = pinnedClaude(model, scratch);
  const runners: Runner[] = [];
  const reports: Report[] = [];
  onTestFinished(async () => {
    await Promise.all(runners.map((runner) => runner.close()));
    await model.close();
    rmSync(scratch, { recursive: true, force: true });
    expect(model.refusals.filter((reason) => reason !== "invalid x-api-key")).toEqual([]);
  });
  return {
    model,
    scratch,
    dir,
    pinned,
    reports,
    report: (report: Report) => void reports.push(report),
    runner(options: ClaudeCliOptions = {}): Runner {
      const env = { ...pinned.env, ...options.env };
      const runner = claudeCli({ ...pinned, dir, spare: false, ...options, env });
      runners.push(runner);
      return runner;
    },
    last: () => model.requests.at(-1) as ModelRequest,
    /** Makes a folder with these files, by their paths within it. */
    folder(name: string, files: Record<string, string> = {}): string {
      const root = join(scratch, name);
      mkdirSync(root, { recursive: true });
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), text);
      }
      return root;
    },
    /** The model makes these calls, one at a time, and then says "ok". Gives their results. */
    calls(...blocks: ModelBlock[]): string[] {
      const results: string[] = [];
      model.script(({ toolResults }) => {
        results.push(...toolResults);
        return blocks.length > 0 ? blocks.splice(0, 1) : "ok";
      });
      return results;
    },
    transcript: (id = "") => join(dir, "claude", "projects", id, `${id}.jsonl`),
    /** The live CLI processes under this scratch folder, as the system lists them. */
    processes(): { pid: number; sessionId: string | undefined }[] {
      return execFileSync("ps", ["-Aww", "-o", "pid=", "-o", "command="], { encoding: "utf8" })
        .split("\n")
        .filter((line) => line.includes("-system-prompt-file ") && line.includes(scratch))
        .map((line) => ({
          pid: Number.parseInt(line, 10),
          sessionId: /--(?:resume|session-id) (\S+)/.exec(line)?.[1],
        }));
    },
    shellScript(body: string): string {
      const path = join(mkdtempSync(join(scratch, "bin-")), "claude");
      writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
      return path;
    },
    /** The files whose name or content holds `text`. */
    filesWith(text: string): string[] {
      return entriesUnder(scratch)
        .map((entry) => ({ entry, path: join(entry.parentPath, entry.name) }))
        .filter(({ entry, path }) => path.includes(text) || (entry.isFile() && holds(path, text)))
        .map(({ path }) => path);
    },
  };
}

export const bash = (command: string, more: object = {}): ModelBlock => ({
  tool: "Bash",
  input: { command, ...more },
});
export const read = (file_path: string): ModelBlock => ({ tool: "Read", input: { file_path } });
export const write = (file_path: string, content: string = "x"): ModelBlock => ({
  tool: "Write",
  input: { file_path, content },
});

/** A stage with the profile "shop" on a workspace. `turn` goes on with one session, as an agent. */
export async function shop(
  profile: NonNullable<ClaudeCliOptions["profiles"]>[string] = {},
  options: ClaudeCliOptions = {},
) {
  const t = await stage();
  const workspace = t.folder("shop");
  const open = (): Runner =>
    t.runner({ ...options, profiles: { shop: { workspace, ...profile } } });
  let sessionId: string | undefined;
  const scene = {
    ...t,
    workspace,
    shop: open(),
    async restart(): Promise<void> {
      await scene.shop.close();
      scene.shop = open();
    },
    async turn(more: Parameters<typeof say>[2] = {}, text: string = "go") {
      const end = await say(scene.shop, text, { profile: "shop", agent: true, sessionId, ...more });
      sessionId = end.sessionId ?? sessionId;
      return { ...end, of: (type: string) => end.events.filter((event) => event.type === type) };
    },
  };
  return scene;
}

export function request(text: string, more: Partial<RunRequest> = {}): RunRequest {
  return { ...SETUP, conversation: "a", input: [{ type: "text", text }], ...more };
}

/** Runs one turn. Unless `on` is given, it accepts each message, ends the run on a final one, and permits nothing. */
export async function say(
  runner: Runner,
  text: string,
  { on = accept, ...more }: Partial<RunRequest> & { on?: (event: RunEvent) => unknown } = {},
): Promise<RunEnd & { events: RunEvent[] }> {
  const events: RunEvent[] = [];
  for await (const event of runner.run(request(text, more))) {
    if (event.type === "end") return { ...event, events };
    events.push(event);
    await on(event);
  }
  throw new Error("The run had no end.");
}

function accept(event: RunEvent): void {
  if (event.type === "permission") event.respond(false);
  if (event.type === "tool")
    event.respond({ text: "sent", endsRun: (event.input as { final?: boolean }).final });
}

/** Makes one file of a program that imports this package, for a process of its own. */
export async function bundle(source: string, scratch: string): Promise<string> {
  const entry = join(scratch, "program.ts");
  writeFileSync(entry, source);
  const packages = fileURLToPath(new URL("../..", import.meta.url));
  await build({
    entry: [entry],
    outDir: scratch,
    format: "esm",
    target: "node20",
    config: false,
    silent: true,
    noExternal: [/./],
    tsconfig: join(packages, "../tsconfig.json"),
    outExtension: () => ({ js: ".mjs" }),
    esbuildOptions(options) {
      options.alias = { "@turnkeeper/claude-cli": join(packages, "claude-cli/src/index.ts") };
    },
  });
  return join(scratch, "program.mjs");
}

/** A running CLI removes its lock folders, and renames its temporary files away. */
function unlessGone<T>(read: () => T, gone: T): T {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return gone;
    throw error;
  }
}

const holds = (path: string, text: string): boolean =>
  unlessGone(() => readFileSync(path).includes(text), false);

const entriesUnder = (dir: string): Dirent[] =>
  unlessGone(() => readdirSync(dir, { withFileTypes: true }), []).flatMap((entry) =>
    entry.isDirectory() ? [entry, ...entriesUnder(join(dir, entry.name))] : [entry],
  );
