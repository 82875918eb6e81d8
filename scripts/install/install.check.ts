import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type ChatStandIn,
  pinnedClaude,
  type RunningCommand,
  startCommand,
  startDiscord,
  startModel,
  startTelegram,
} from "@turnkeeper/testkit";
import ts from "typescript";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { importedPackages } from "../compiler.js";
import { pack, tarball } from "../pack.js";
import { run } from "../shell.js";
import { PUBLISHED, ROOT, readManifest } from "../workspace.js";

const CLAUDE = "@anthropic-ai/claude-code";
const ANSWER = "The model's answer.";
const PEER_RANGES: Record<string, string> = Object.fromEntries(
  PUBLISHED.flatMap(({ manifest }) => Object.entries(manifest.peerDependencies)),
);
const scratch = mkdtempSync(join(tmpdir(), "turnkeeper-install-"));
const model = await startModel(() => ANSWER);
beforeAll(() => pack(scratch));
afterAll(async () => {
  await model.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

/** A new project outside the checkout, with these packages installed by npm. */
async function install(...packages: readonly string[]): Promise<string> {
  const dir = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }');
  await run(dir, "npm", "install", "--no-audit", "--no-fund", ...packages);
  return dir;
}

async function namesInTree(dir: string): Promise<string[]> {
  const nodes = z.array(z.object({ name: z.string() }));
  return nodes.parse(JSON.parse(await run(dir, "npm", "query", ":root *"))).map(({ name }) => name);
}

async function standIn(start: () => Promise<ChatStandIn>): Promise<ChatStandIn> {
  const chat = await start();
  onTestFinished(() => chat.close());
  return chat;
}

async function launch(...args: Parameters<typeof startCommand>): Promise<RunningCommand> {
  const bot = startCommand(...args);
  onTestFinished(async () => void (await bot.end()));
  await bot.started();
  return bot;
}

type Group = ReturnType<ChatStandIn["group"]>;

async function ask(bot: RunningCommand, chat: ChatStandIn, group: Group): Promise<string> {
  await chat.until(chat.listening);
  chat.say(group, { from: chat.person("Ada"), text: "Hello", mention: true });
  return Promise.race([
    chat.until(() => chat.posts(group)[0]?.text),
    bot.exited.then(({ stderr }) => `The bot ended: ${stderr}`),
  ]);
}

const PROMPT_IN_LATIN_1 = "Tu es très poli, et tu réponds toujours en français.";

/** `claude` is a CLI to run in place of the checkout's own. */
async function expectCommandToAnswer(
  dir: string,
  bin: string = join(dir, "node_modules/.bin/turnkeeper"),
  claude?: string,
): Promise<void> {
  expect(await run(dir, bin, "--version")).toMatch(/^\d+\.\d+\.\d+/);

  const chats = await Promise.all([standIn(startTelegram), standIn(startDiscord)]);
  const scenes = chats.map((chat) => ({ chat, group: chat.group() }));
  const channels = scenes.map(({ chat: { platform, token, apiRoot }, group }) => [
    platform,
    { token, apiRoot, chats: [group.chat] },
  ]);
  const { command, env } = pinnedClaude(model, dir);
  const config = {
    claude: { command: claude ?? command, env },
    systemPromptFile: "SOUL.md",
    ...Object.fromEntries(channels),
  };
  // The decoder loads its libraries on demand, so only a file that is not UTF-8 shows that they
  // were installed.
  writeFileSync(join(dir, "SOUL.md"), PROMPT_IN_LATIN_1, "latin1");
  writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config));

  const bot = await launch(bin, ["run"], { cwd: dir });
  for (const { chat, group } of scenes) expect(await ask(bot, chat, group)).toBe(ANSWER);
  expect(model.requests.at(-1)?.system).toContain(PROMPT_IN_LATIN_1);
  expect(await bot.end()).toMatchObject({ code: 0 });
}

test("the command answers, installed from its tarball", async () => {
  await expectCommandToAnswer(await install(tarball(scratch, "@turnkeeper/cli")));
});

// The README's line before this one is the build, which `pnpm check` has done.
test.each([10, 11, 12])("the README's install gives a working bot on npm %i", async (major) => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  const [, ...args] = /^npm install -g .*/m.exec(readme)?.[0].split(" ") ?? [];
  const pinned = `${CLAUDE}@${readManifest(ROOT).devDependencies[CLAUDE]}`;
  const dir = await install(`npm@${major}`);
  const prefix = join(dir, "global");
  const npm = join(dir, "node_modules/.bin/npm");
  await run(ROOT, npm, ...args.map((arg) => (arg === CLAUDE ? pinned : arg)), "--prefix", prefix);
  await expectCommandToAnswer(dir, join(prefix, "bin/turnkeeper"), join(prefix, "bin/claude"));
  rmSync(prefix, { recursive: true });
});

// This installs the last commit, so it does not see changes that are not committed.
test("the command answers, installed from git", async () => {
  await expectCommandToAnswer(await install(`git+${pathToFileURL(ROOT)}`));
});

test.each([
  { library: "grammy", file: "grammy-bot.ts", start: startTelegram, other: "discord.js" },
  { library: "discord.js", file: "discord-bot.ts", start: startDiscord, other: "grammy" },
])("a $library bot adopts one chat, without $other or pg", async (bot) => {
  const source = readFileSync(join(import.meta.dirname, bot.file), "utf8");
  const ours = importedPackages(source).filter((name) => name !== bot.library);
  const dir = await install(
    `${bot.library}@${PEER_RANGES[bot.library]}`,
    // From a registry, core and the channel kit would come along by themselves.
    ...["@turnkeeper/core", "@turnkeeper/channel-kit", ...ours].map((name) =>
      tarball(scratch, name),
    ),
  );
  const tree = await namesInTree(dir);
  expect(tree).toContain(bot.library);
  expect(tree.filter((name) => [bot.other, "pg", "pg-boss"].includes(name))).toEqual([]);

  const { ESNext } = ts.ModuleKind;
  const main = join(dir, "bot.js");
  writeFileSync(main, ts.transpile(source, { module: ESNext, target: ts.ScriptTarget.ES2023 }));
  const chat = await standIn(bot.start);
  const [adopted, kept] = [chat.group(), chat.group()];
  const env = {
    TOKEN: chat.token,
    API_ROOT: chat.apiRoot,
    CHAT: adopted.chat,
    CLAUDE: JSON.stringify(pinnedClaude(model, dir)),
  };
  const running = await launch(main, [], { cwd: dir, env });

  expect(await ask(running, chat, kept)).toBe("The bot's own answer.");
  expect(await ask(running, chat, adopted)).toBe(ANSWER);
  expect(await running.end()).toMatchObject({ code: 0 });
  expect(chat.posts()).toHaveLength(2);
});
