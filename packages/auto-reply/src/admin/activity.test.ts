import { activityReport, listConversations, namesIn } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import { BOB, DIRECT, finish, HOUR, pass, startScene } from "../../test/scene.js";

const TEAM = { chat: "team", chatName: "Team" };
const script = ({ input }) =>
  /Break[^<]*<\/chat-message>\s*<turn-context>/.test(input)
    ? { outcome: "failed", failure: "billing", detail: "" }
    : { outcome: "completed", text: "Fine.", usage: { costUsd: 0.25 } };
const reportOf = (bot, days) => finish(activityReport(bot.store, { days, timeZone: "UTC" }));

async function twoDays() {
  const bot = await startScene(script, { channel: { chats: ["ada", "team"] } });
  await bot.say("Hello");
  await pass(24 * HOUR);
  await bot.say("Lunch?", { ...TEAM, callsBot: false });
  await bot.say("Help", TEAM);
  await bot.say("Break it", { ...TEAM, sender: BOB });
  await bot.say("Again", { ...TEAM, sender: BOB });
  return bot;
}

test("a report counts each day's questions, cost and failures, and names who asked", async () => {
  const bot = await twoDays();
  const report = await reportOf(bot, 3);
  expect(report.days).toEqual([
    { day: "2026-01-04", questions: 0, failures: 0, costUsd: 0 },
    { day: "2026-01-05", questions: 1, failures: 0, costUsd: 0.25 },
    { day: "2026-01-06", questions: 3, failures: 1, costUsd: 0.5 },
  ]);
  expect(report.chats).toEqual([
    { id: "memory:bot:team", name: "Team", questions: 3, costUsd: 0.5 },
    { id: DIRECT, name: "Ada", questions: 1, costUsd: 0.25 },
  ]);
  expect(report.unanswered).toMatchObject({
    count: 1,
    latest: [{ from: "Bob", chatName: "Team", text: "Break it", detail: "billing" }],
  });
  expect((await reportOf(bot, 1)).people).toEqual([
    { id: "memory:bob", name: "Bob", questions: 2, costUsd: 0.25 },
    { id: "memory:ada", name: "Ada", questions: 1, costUsd: 0.25 },
  ]);
  expect((await listConversations(bot.store)).conversations).toMatchObject([
    { name: "Ada", failedTurns: 0 },
    { name: "Team", failedTurns: 1, lastFailure: { reason: "billing" } },
  ]);
});

test("an erased person has no name, question or row in it", async () => {
  const bot = await twoDays();
  const names = async () => [...(await namesIn(bot.store, "memory:bot:team", ["bob"])).people];
  expect(await names()).toEqual([["bob", "Bob"]]);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect(JSON.stringify(await reportOf(bot, 3))).not.toMatch(/bob|Break/i);
  expect(await names()).toEqual([]);
});

test("a handover is listed also if no question began its turn", async () => {
  const handOver = async ({ call }) => void (await call("handover", { reason: "Help" }));
  const chats = [
    { id: "alerts" },
    { id: "rounds", schedule: [{ cron: "30 12 * * *", prompt: "Do the rounds" }] },
    { id: "team", unaddressed: "room_event" },
  ].map((chat) => ({ ...chat, handover: ["mods"] }));
  const bot = await startScene(handOver, { channel: { chats }, timeZone: "UTC" });
  await bot.replies.prompt(bot.channel, { chat: "alerts", key: "1", text: "Check the disk" });
  await pass(HOUR);
  await bot.say("It is down", { ...TEAM, sender: BOB, callsBot: false });
  await pass(HOUR);
  const { handovers, days, people } = await reportOf(bot, 1);
  expect(handovers.latest).toMatchObject([
    { from: "Bob", text: "It is down", detail: "Help" },
    { from: "A schedule", text: "Do the rounds", detail: "Help" },
    { from: "A trigger", text: "Check the disk", detail: "Help" },
  ]);
  expect([days[0].questions, people]).toEqual([0, []]);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect((await reportOf(bot, 1)).handovers.count).toBe(2);
});
