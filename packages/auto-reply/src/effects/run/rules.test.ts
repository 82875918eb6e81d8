import { expect, test } from "vitest";
import { BOB, pass, SECOND, startScene } from "../../../test/scene.js";

const RULE = "WebFetch(domain:example.com)";
const network = { view: { kind: "network", host: "example.com" }, lasting: true };

/** A bot whose profile and runner's name can be changed. "Go" makes the model ask. */
async function start(details, end = "Done.") {
  const agent = { profile: "shop", provider: "one" };
  const answers = [];
  const bot = await startScene(
    async (run) => {
      if (!run.input.includes("Go") || answers.length > 0) return "Fine.";
      if (run.input.includes("was interrupted")) await run.wait(SECOND);
      answers.push(await run.permission("Net", {}, [RULE], details));
      return end;
    },
    {
      channel: { admins: ["ada"] },
      wrapChannel: (it) => ({
        ...it,
        settings: ({ chat: id }) => ({ id, profile: agent.profile }),
      }),
      wrapRunner: (it) => ({ ...it, provider: agent.provider }),
    },
  );
  await bot.say("Go");
  const post = bot.chat.posts()[0];
  const press = (label) => bot.chat.press(post, label).then(() => pass());
  async function nextRun(changes) {
    Object.assign(agent, changes);
    await bot.restart();
    await bot.say("Hi");
    return bot.runner.requests.at(-1);
  }
  return { bot, post, agent, answers, press, nextRun };
}

const OTHERS = [{ profile: "bank" }, { profile: undefined }, { provider: "two" }];

test.each(OTHERS)("a rule and a mode do not hold under %o", async (other) => {
  const { bot, press, nextRun } = await start();
  await press("Always allow");
  await bot.say("/mode edits");
  expect(await nextRun(other)).toMatchObject({ rules: undefined, mode: undefined });
  await bot.say("/rules");
  expect(bot.texts().at(-1)).toContain("Nothing is always allowed");
  const back = await nextRun({ profile: "shop", provider: "one" });
  expect(back).toMatchObject({ rules: [RULE], mode: "acceptEdits" });
});

test.each(OTHERS)("an answer from before a restart counts for nothing under %o", async (other) => {
  const { bot, agent, answers, press, nextRun } = await start();
  await bot.crash();
  Object.assign(agent, other);
  await bot.restart();
  await press("Always allow");
  await pass(SECOND);
  expect(answers).toEqual([]);
  await bot.say("/deny No");
  expect((await nextRun()).rules).toBeUndefined();
});

test("a rule that was stored without a runner still holds", async () => {
  const { bot, press, nextRun } = await start();
  await press("Deny");
  const entry = { type: "rule-added", at: Date.now(), rule: "Bash(ls)", profile: "shop" };
  await bot.store.record("memory:bot:ada", "old-rule", entry);
  expect((await nextRun()).rules).toEqual(["Bash(ls)"]);
});

test.each([
  ["Allow", undefined],
  ["Deny", undefined],
  ["Deny", network],
])("%s adds no rule (%o)", async (label, details) => {
  const { press, nextRun } = await start(details);
  await press(label);
  expect((await nextRun()).rules).toBeUndefined();
});

test("a network request is asked in words, and a yes is listed until it is revoked", async () => {
  const { bot, post, press, nextRun } = await start(network);
  expect(post.text).toMatch(
    /^May a sandboxed command connect to `example.com`\?\n\n.*until an admin revokes it/,
  );
  expect(post.buttons).toEqual(["Allow", "Deny"]);
  await press("Allow");
  expect((await nextRun()).rules).toEqual([RULE]);
  await bot.say("/rules");
  expect(bot.texts().at(-1)).toContain("connections to `example.com`");
  await bot.say("/rules revoke all");
  expect((await nextRun()).rules).toBeUndefined();
});

test.each([
  ["a lasting yes ends", network, true],
  ["another rule spares", undefined, false],
])("revoking %s the work in the background", async (_, details, ends) => {
  const { bot, press } = await start(details, {
    outcome: "completed",
    text: "Started.",
    background: ["curl"],
  });
  await press(details ? "Allow" : "Always allow");
  await bot.say("/rules revoke all");
  expect(bot.texts().at(-1).includes("was cut short")).toBe(ends);
  const finishWork = () => bot.runner.finishBackground();
  if (ends) expect(finishWork).toThrow("No work goes on");
  else expect(finishWork).not.toThrow();
});

test.each(["/mode edits", "/rules revoke all", "/deny No"])(
  "in a bot without admins, nobody can use %s",
  async (command) => {
    const { bot, press } = await start();
    if (!command.startsWith("/deny")) await press("Always allow");
    await bot.restart({
      wrapChannel: (it) => ({
        ...it,
        admins: [],
        settings: ({ chat: id }) => ({ id, profile: "shop", allowFrom: "everyone" }),
      }),
    });
    await bot.say(command, { chat: "ada", sender: BOB });
    expect(bot.texts()).toContain("Only an admin can do that.");
  },
);
