// What a group's members may do without being admins: approve, and set schedules.

import { expect, test } from "vitest";
import { BOB, HOUR, pass, startScene } from "../../../test/scene.js";
import { callingScene } from "../../../test/tool-scene.js";

const AS_BOB = { chat: "team", sender: BOB };
const LEAD = { id: "lee", name: "Lee", roles: ["leads"] };
const chats = [{ id: "team", approvers: ["leads"] }, "other", "bob"];
const asking = async ({ permission }) => {
  const { allowed, reason } = await permission("Bash", { command: "ls" });
  return allowed ? "Ran." : `Did not: ${reason}`;
};

async function press(bot, by) {
  const told = await bot.chat.press(bot.chat.posts().at(-1), "Allow", by);
  await pass();
  return told;
}

test.each([[["ada"]], [[]]])(
  "an approver approves in that chat, with the admins %j",
  async (admins) => {
    const bot = await startScene(asking, { channel: { admins, chats } });
    await bot.say("List", AS_BOB);
    expect([await press(bot, BOB), await press(bot, LEAD)]).toEqual([
      "Only an admin can do that.",
      "Allowed.",
    ]);
    expect(bot.texts().at(-1)).toBe("Ran.");
    await bot.say("Again", AS_BOB);
    await bot.say("/deny not today", { chat: "team", sender: LEAD });
    expect(bot.texts().at(-1)).toMatch(/^Did not.*not today/s);
  },
);

test("an approver is no admin, approves in no other chat, and loses the right when blocked", async () => {
  const bot = await startScene(asking, { channel: { admins: ["ada"], chats } });
  await bot.say("/block bob", { chat: "team", sender: LEAD });
  expect(bot.texts()).toEqual(["Only an admin can do that."]);
  await bot.say("List", { ...AS_BOB, chat: "other" });
  expect(await press(bot, LEAD)).toBe("Only an admin can do that.");
  await bot.say("/block lee", { chat: "team" });
  await bot.say("List", AS_BOB);
  expect(await press(bot, LEAD)).toBe("Only an admin can do that.");
});

const TOO_OFTEN = /only an admin can set a schedule that repeats more often than daily/;
const channel = { admins: ["ada"], chats: ["team", "bob", { id: "lab", frequentSchedules: true }] };

test.each([
  [{ cron: "0 * * * *" }, AS_BOB, TOO_OFTEN],
  [{ cron: "0 8,20 1 1 *" }, AS_BOB, TOO_OFTEN],
  [{ every: "23h" }, AS_BOB, TOO_OFTEN],
  [{ cron: "0 8 * * *" }, AS_BOB, /^Scheduled/],
  [{ every: "24h" }, AS_BOB, /^Scheduled/],
  [{ at: "2026-01-05T12:10" }, AS_BOB, /^Scheduled/],
  [{ every: "1h" }, { chat: "team" }, /^Scheduled/],
  [{ every: "1h" }, { sender: BOB }, /^Scheduled/],
  [{ every: "1h" }, { ...AS_BOB, chat: "lab" }, /^Scheduled/],
])("the schedule %j from %j", async (timing, message, result) => {
  const bot = await callingScene({ channel });
  expect((await bot.call("schedule", { ...timing, post: "Tea" }, message)).text).toMatch(result);
});

test("a member cannot make a daily schedule frequent, unless the operator allows it", async () => {
  const bot = await callingScene({ channel });
  const { text } = await bot.call("schedule", { every: "1d", post: "Tea" }, AS_BOB);
  const change = { replaces: /\bs[\da-f]{7}\b/.exec(text)[0], every: "1h" };
  expect((await bot.call("schedule", change, AS_BOB)).text).toMatch(TOO_OFTEN);
  await bot.restart({ frequentSchedules: true });
  expect((await bot.call("schedule", change, AS_BOB)).text).toMatch(/Scheduled as/);
});

test("a member's scheduled prompt cannot repeat by setting its own successor", async () => {
  const again = async ({ call }) =>
    (await call("schedule", { at: "2026-01-05T14:00", prompt: "Again" })).text;
  const bot = await callingScene({ channel }, again);
  await bot.call("schedule", { at: "2026-01-05T13:00", prompt: "Again" }, AS_BOB);
  await pass(HOUR);
  expect(bot.texts().at(-1)).toMatch(TOO_OFTEN);
});
