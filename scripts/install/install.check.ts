// The ways to install that need no registry of ours: a clone, tarballs and a git URL.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type ChatStandIn,
  pinnedClaude,
  startDiscord,
  startModel,
  startTelegram,
} from "@turnkeeper/testkit";
import { beforeAll, expect, test } from "vitest";
import { importedPackages } from "../compiler.js";
import { pack, tarball } from "../pack.js";
import { run } from "../shell.js";
import { PUBLISHED, ROOT, readManifest } from "../workspace.js";
import {
  ANSWER,
  ask,
  closedAfterTest,
  emptyProject,
  expectCommandToAnswer,
  install,
  installNpm,
  launch,
  namesInTree,
  scratchFolder,
  writeProgram,
} from "./projects.js";

const CLAUDE = "@anthropic-ai/claude-code";
const PEER_RANGES: Record<string, string> = Object.fromEntries(
  PUBLISHED.flatMap(({ manifest }) => Object.entries(manifest.peerDependencies)),
);
const scratch = scratchFolder();
beforeAll(() => pack(scratch));

test("the command answers, installed from its tarball", async () => {
  await expectCommandToAnswer(await install(scratch, tarball(scratch, "@turnkeeper/cli")));
});

// The README's line before this one is the build, which `pnpm check` has done.
test.each([10, 12])("the README's install gives a working bot on npm %i", async (major) => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  const [, ...args] = /^npm install -g .*/m.exec(readme)?.[0].split(" ") ?? [];
  const pinned = `${CLAUDE}@${readManifest(ROOT).devDependencies[CLAUDE]}`;
  const dir = emptyProject(scratch);
  const prefix = join(dir, "global");
  const npm = await installNpm(scratch, major);
  await run(ROOT, npm, ...args.map((arg) => (arg === CLAUDE ? pinned : arg)), "--prefix", prefix);
  await expectCommandToAnswer(dir, join(prefix, "bin/turnkeeper"), join(prefix, "bin/claude"));
  rmSync(prefix, { recursive: true });
});

// This installs the last commit, so it does not see changes that are not committed.
test("the command answers, installed from git", async () => {
  await expectCommandToAnswer(await install(scratch, `git+${pathToFileURL(ROOT)}`));
});

test.each([
  { library: "grammy", file: "grammy-bot.ts", start: startTelegram, other: "discord.js" },
  { library: "discord.js", file: "discord-bot.ts", start: startDiscord, other: "grammy" },
])("a $library bot adopts one chat, without $other or pg", async (bot) => {
  const source = readFileSync(join(import.meta.dirname, bot.file), "utf8");
  const ours = importedPackages(source).filter((name) => name !== bot.library);
  const dir = await install(
    scratch,
    `${bot.library}@${PEER_RANGES[bot.library]}`,
    // From a registry, core and the channel kit would come along by themselves.
    ...["@turnkeeper/core", "@turnkeeper/channel-kit", ...ours].map((name) =>
      tarball(scratch, name),
    ),
  );
  const tree = await namesInTree(dir);
  expect(tree).toContain(bot.library);
  expect(tree.filter((name) => [bot.other, "pg", "pg-boss"].includes(name))).toEqual([]);

  const main = writeProgram(dir, "bot.js", source);
  const model = await closedAfterTest(startModel(() => ANSWER));
  const chat = await closedAfterTest<ChatStandIn>(bot.start());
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
