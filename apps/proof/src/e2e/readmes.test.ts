import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { acp } from "@turnkeeper/acp";
import * as autoReply from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import * as core from "@turnkeeper/core";
import * as sessionMemory from "@turnkeeper/session-memory";
import { slack } from "@turnkeeper/slack";
import * as sqlite from "@turnkeeper/sqlite";
import * as telegram from "@turnkeeper/telegram";
import * as testkit from "@turnkeeper/testkit";
import { Bot } from "grammy";
import ts from "typescript";
import { expect, onTestFinished, test, vi } from "vitest";
import * as zod from "zod";
import { stage } from "../../../../packages/acp/test/stage.js";
import { MAIN } from "../rig.js";
import { lastRequest, rigFor } from "./support.js";

const AsyncFunction = (async () => {}).constructor;

/** A README's tested block, with the example's chat id replaced by the stand-in's. */
function example(readme, rig) {
  const text = readFileSync(new URL(`../../../../${readme}`, import.meta.url), "utf8");
  return /<!-- tested -->\n```\w+\n(.*?)```/s.exec(text)[1].replace("-100123", rig.group.chat);
}

/** Runs it as written, in the rig's folder. Only the agents and the chat's client are pointed at the stand-ins. */
function run(readme, rig, { printed = [], agent = undefined } = {}) {
  const home = process.cwd();
  process.chdir(rig.dir);
  const cleanups = [];
  onTestFinished(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
    process.chdir(home);
  });
  const modules = {
    "@turnkeeper/core": core,
    "@turnkeeper/session-memory": sessionMemory,
    "@turnkeeper/sqlite": sqlite,
    "@turnkeeper/telegram": telegram,
    "@turnkeeper/testkit": testkit,
    zod,
    "@turnkeeper/auto-reply": {
      ...autoReply,
      createAutoReply(options) {
        const replies = autoReply.createAutoReply(options);
        cleanups.unshift(replies.close);
        return replies;
      },
    },
    "@turnkeeper/claude-cli": {
      claudeCli: (options) =>
        claudeCli({ ...testkit.pinnedClaude(rig.model, rig.dir), ...options }),
    },
    "@turnkeeper/acp": {
      acp: (options) => acp({ ...options, ...agent, env: { ...options.env, ...agent.env } }),
    },
    "@turnkeeper/slack": { slack: (options) => slack({ ...options, apiRoot: rig.chat.apiRoot }) },
    grammy: {
      Bot: class extends Bot {
        constructor(token, config = { client: { apiRoot: rig.chat.apiRoot } }) {
          super(token, config);
          cleanups.push(() => this.stop());
        }
      },
    },
  };
  const env = {
    TELEGRAM_BOT_TOKEN: rig.chat.token,
    TELEGRAM_USER: rig.ada.id,
    SLACK_BOT_TOKEN: rig.chat.token,
    SLACK_APP_TOKEN: rig.chat.appToken,
    SLACK_CHANNEL: rig.group.chat,
    GEMINI_API_KEY: "made-up",
  };
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText } = ts.transpileModule(example(readme, rig), { compilerOptions });
  const finished = new AsyncFunction("require", "exports", "console", "process", outputText)(
    (name) => modules[name],
    {},
    { log: (...values) => printed.push(values.at(-1)) },
    { env, once() {} },
  );
  return finished.then(() => printed);
}

test("the embedding page's bot is paired, and answers with its tool", async () => {
  const rig = await rigFor("telegram");
  rig.model.script(({ toolResults: [result] }) =>
    result
      ? `${result} Paid with 4111111111111111.`
      : [{ tool: "mcp__chat__order", input: { id: 7 } }],
  );
  const printed = [];
  const direct = { chat: rig.ada.id };
  const talk = async () => {
    rig.say(await vi.waitUntil(() => printed[0], 60_000), { mention: false }, direct);
    await rig.chat.until(() => rig.texts(direct)[0]);
    rig.say("Where is order 7?", { mention: false }, direct);
    return rig.chat.until(() => rig.texts(direct)[1]);
  };
  const answer = await Promise.race([run("docs/embedding.md", rig, { printed }), talk()]);
  expect(answer).toBe("Order 7 of Ada has shipped. Paid with [card].");
  expect(lastRequest(rig).history).toContain("closed on Sundays");
});

test("core's example prints what its comments say", async () => {
  expect(await run("packages/core/README.md", await rigFor("telegram"))).toEqual([
    { action: "resume", sessionId: "ab53" },
    core.MESSAGE_TOOL_ONLY_DELIVERY_HINT,
    { action: "nudge", reason: "private-final" },
    ["Time?", "Noon."],
  ]);
});

test("auto-reply's example posts, and starts a turn", async () => {
  const rig = await rigFor("telegram");
  await run("packages/auto-reply/README.md", rig);
  await rig.chat.until(() => rig.texts().length === 2);
  expect(rig.texts()).toEqual(["We leave at nine.", "Fine."]);
  expect(lastRequest(rig).input).toContain("what to pack");
});

test("Slack's example answers in the question's thread", async () => {
  const rig = await rigFor("slack");
  await run("packages/slack/README.md", rig);
  await rig.chat.until(rig.chat.listening);
  const thread = rig.say("Hello");
  const post = await rig.chat.until(() => rig.chat.posts()[0]);
  expect(post).toMatchObject({ place: { ...rig.group, thread }, text: "Fine." });
});

test("ACP's example answers its admin, from an agent that has its key and its settings", async () => {
  const rig = await rigFor("telegram");
  const { agent, views } = await stage();
  await run("packages/acp/README.md", rig, { agent });
  rig.say("Hello", { mention: false }, { chat: rig.ada.id });
  expect((await rig.chat.until(() => rig.chat.posts()[0])).text).toBe("ok");
  const { HOME, GEMINI_API_KEY } = views[0].env;
  expect(GEMINI_API_KEY).toBe("made-up");
  expect(readFileSync(join(HOME, ".gemini/settings.json"), "utf8")).toContain("gemini-api-key");
});

test("testkit's example gets its pong", async () => {
  expect(await run("packages/testkit/README.md", await rigFor("telegram"))).toEqual(["pong"]);
});

test("the command's example config runs a bot", async () => {
  const rig = await rigFor("telegram");
  const config = JSON.parse(example("apps/cli/README.md", rig));
  Object.assign(config.claude, testkit.pinnedClaude(rig.model, rig.dir));
  config.telegram.apiRoot = rig.chat.apiRoot;
  writeFileSync(join(rig.dir, "turnkeeper.json"), JSON.stringify(config));
  writeFileSync(join(rig.dir, ".env"), `TELEGRAM_BOT_TOKEN=${rig.chat.token}\n`);
  const bot = testkit.startCommand(MAIN, ["run"], { cwd: rig.dir });
  onTestFinished(async () => void (await bot.end()));
  rig.say("Hello");
  expect((await rig.chat.until(() => rig.chat.posts()[0])).text).toBe("Fine.");
});
