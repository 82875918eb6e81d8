import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startCommand, startSlack } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../rig.js";
import { startProxy } from "./proxy.js";
import { lastRequest, rigFor } from "./support.js";

test("from init to a thread that outlives a crash, with a file, a button and a command", async () => {
  const rig = await rigFor("slack");
  const { chat, ada, bob, group } = rig;
  const init = await rig.command(["init", "--channel", "slack"]);
  expect(init.stdout).toMatch(/slack-manifest\.json.*SLACK_BOT_TOKEN and SLACK_APP_TOKEN/s);
  const manifest = JSON.parse(readFileSync(join(rig.dir, "slack-manifest.json"), "utf8"));
  expect(manifest.oauth_config.scopes.bot).toContain("chat:write");

  const config = { claude: { tools: ["Bash"] }, channel: { chats: [], threads: undefined } };
  rig.configure(config);
  const code = (await rig.command(["pair"])).stdout.trim();
  await rig.start(config);
  expect(await rig.order(code, ada, { chat: ada.id })).toContain("type !help");
  expect(await chat.slash(group, ada, "/turnkeeper allow")).toBe("");
  await rig.bot.until(() => rig.logged("reply-ended") === 2);

  rig.model.script(() => "Noted, <!channel>.");
  chat.sabotage(() => {
    chat.sabotage(undefined);
    return { type: "lost-response" };
  });
  const files = [{ name: "word.txt", mimeType: "text/plain", data: Buffer.from("heron") }];
  const thread = { ...group, thread: rig.say("Note this", { files }) };
  const secret = rig.say("The safe opens with 4711", { mention: false, fromBot: true }, thread);
  await rig.bot.until(() => rig.logged("reply-ended") === 3);
  expect(rig.texts(thread)).toEqual(["Noted, <!channel>."]);
  expect(chat.posts(thread).flatMap(chat.pinged)).toEqual([]);

  await rig.bot.end("SIGKILL");
  const ran = join(rig.dir, "ran");
  rig.model.script(({ toolResults }) =>
    toolResults.length > 0 ? "Done." : [{ tool: "Bash", input: { command: `touch ${ran}` } }],
  );
  chat.remove(thread, secret);
  rig.say("Now run it", { mention: false }, thread);
  await rig.start(config);
  const question = await chat.until(() => chat.posts(thread).find((it) => it.buttons.length > 0));
  expect(lastRequest(rig).history).toContain("heron");
  expect(lastRequest(rig).history).not.toContain("opens with");
  expect(await chat.press(question, "Allow", bob)).toContain("admin");
  expect(await chat.press(question, "Allow", ada)).toBe("Allowed.");
  await chat.until(() => rig.texts(thread).includes("Done."));
  await chat.until(() => rig.texts(thread).some((text) => text.includes("Allowed by")));
  expect(existsSync(ran)).toBe(true);

  rig.say("!new", { mention: false }, thread);
  await chat.until(() => rig.texts(thread).includes("Started a new session."));
  rig.say("!help", { mention: false }, thread);
  await chat.until(() => rig.texts(thread).some((text) => /!stop.*type !help/s.test(text)));
  expect((await rig.command(["send", rig.conversation(thread), "From cron."])).stderr).toBe("");
  await chat.until(() => rig.texts(thread).includes("From cron."));
  expect(rig.texts()).toHaveLength(1);
  const { stdout, stderr } = await rig.bot.end();
  expect(stderr).toBe("");
  expect(stdout).not.toMatch(/xoxb-|xapp-|"level":"error"/);
});

test("only a bot on Slack loads its libraries, and it reaches Slack through a proxy", async () => {
  const rig = await rigFor("telegram");
  const [slack, proxy] = [await startSlack({ host: "slack.invalid" }), await startProxy()];
  onTestFinished(slack.close);
  const { token, appToken, apiRoot } = slack;
  // This hook runs on a thread of its own, and notes each module that the command imports.
  const hook = `import { appendFileSync } from "node:fs";
    export const load = (url, context, next) => (appendFileSync("loaded", url + "\\n"), next(url, context));`;
  writeFileSync(join(rig.dir, "hook.mjs"), hook);
  const spy = 'import { register } from "node:module"; register("./hook.mjs", import.meta.url);';
  writeFileSync(join(rig.dir, "spy.mjs"), spy);
  const env = { NODE_OPTIONS: "--import ./spy.mjs", HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" };

  async function loadsSlack(config, isUp) {
    rig.configure(config);
    const bot = startCommand(MAIN, ["run"], { cwd: rig.dir, env });
    onTestFinished(() => bot.end());
    await bot.started();
    await isUp;
    await bot.end();
    const files = readFileSync(join(rig.dir, "loaded"), "utf8").match(/^file:.*/gm);
    return files.some((url) => readFileSync(new URL(url), "utf8").includes("SocketModeClient"));
  }
  expect(await loadsSlack({})).toBe(false);
  const config = { slack: { token, appToken, apiRoot } };
  expect(await loadsSlack(config, slack.until(slack.listening))).toBe(true);
});
