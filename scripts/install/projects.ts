// Projects outside the checkout, and the bots that run in them.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
import { afterAll, expect, onTestFinished } from "vitest";
import { z } from "zod";
import { run } from "../shell.js";

export const ANSWER = "The model's answer.";

/** A folder that goes when the file's tests are over. */
export function scratchFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-install-"));
  afterAll(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

export function emptyProject(scratch: string): string {
  const dir = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(dir, "package.json"), '{ "private": true, "type": "module" }');
  return dir;
}

/** A new project with these packages installed by npm. */
export async function install(scratch: string, ...packages: readonly string[]): Promise<string> {
  const dir = emptyProject(scratch);
  await run(dir, "npm", "install", "--no-audit", "--no-fund", ...packages);
  return dir;
}

/** The path of a version of npm. */
export const installNpm = async (scratch: string, major: number): Promise<string> =>
  join(await install(scratch, `npm@${major}`), "node_modules/.bin/npm");

/** Writes TypeScript as a program that Node can run, and gives its path. */
export function writeProgram(dir: string, name: string, source: string): string {
  const options = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2023 };
  writeFileSync(join(dir, name), ts.transpile(source, options));
  return join(dir, name);
}

export async function namesInTree(dir: string): Promise<string[]> {
  const nodes = z.array(z.object({ name: z.string() }));
  return nodes.parse(JSON.parse(await run(dir, "npm", "query", ":root *"))).map(({ name }) => name);
}

export async function closedAfterTest<T extends { close(): Promise<void> }>(
  starting: Promise<T>,
): Promise<T> {
  const standIn = await starting;
  onTestFinished(() => standIn.close());
  return standIn;
}

export async function launch(...args: Parameters<typeof startCommand>): Promise<RunningCommand> {
  const bot = startCommand(...args);
  onTestFinished(async () => void (await bot.end()));
  await bot.started();
  return bot;
}

type Group = ReturnType<ChatStandIn["group"]>;

export async function ask(bot: RunningCommand, chat: ChatStandIn, group: Group): Promise<string> {
  await chat.until(chat.listening);
  chat.say(group, { from: chat.person("Ada"), text: "Hello", mention: true });
  return Promise.race([
    chat.until(() => chat.posts(group)[0]?.text),
    bot.exited.then(({ stderr }) => `The bot ended: ${stderr}`),
  ]);
}

const PROMPT_IN_LATIN_1 = "Tu es très poli, et tu réponds toujours en français.";

/** `claude` is a CLI to run in place of the checkout's own. */
export async function expectCommandToAnswer(
  dir: string,
  bin: string = join(dir, "node_modules/.bin/turnkeeper"),
  claude?: string,
): Promise<void> {
  const model = await closedAfterTest(startModel(() => ANSWER));
  expect(await run(dir, bin, "--version")).toMatch(/^\d+\.\d+\.\d+/);

  const chats = await Promise.all(
    [startTelegram, startDiscord].map((start) => closedAfterTest<ChatStandIn>(start())),
  );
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
