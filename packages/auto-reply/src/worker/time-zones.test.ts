import { expect, test } from "vitest";
import { BOB, HOUR, MINUTE, pass } from "../../test/scene.js";
import { callingScene } from "../../test/tool-scene.js";

// Every scene starts on Monday 2026-01-05 at 12:00 UTC.
const DAY = 24 * HOUR;
const idIn = ({ text }) => /as (s[\da-f]{7})\b/.exec(text)[1];
const teas = (bot) => bot.texts().filter((text) => text.startsWith("Tea"));
async function listed(bot, message) {
  await bot.say("/schedules", message);
  return bot.texts().at(-1);
}
/** When each occurrence was posted, in UTC. */
async function times(bot, name = "memory:bot:ada") {
  const fired = await bot.store.read(name, { types: ["schedule-fired"] });
  return fired.map(({ at }) => new Date(at).toISOString().slice(5, 16));
}

test.each([
  [{ every: "90m" }, 5 * HOUR, ["01-05T13:30", "01-05T15:00", "01-05T16:30"]],
  [{ every: "1.5 Hours", at: "2026-01-05T12:00" }, 2 * HOUR, ["01-05T12:30", "01-05T14:00"]],
  [{ every: "2d" }, 4 * DAY, ["01-07T12:00", "01-09T12:00"]],
  // Oslo's clocks skip from 02:00 to 03:00 on 29 March.
  [{ every: "14d", at: "2026-03-22T08:00" }, 91 * DAY, ["03-22T07:00", "04-05T06:00"]],
  [
    { every: "1d", at: "2026-03-28T02:30" },
    84 * DAY,
    ["03-28T01:30", "03-29T01:30", "03-30T00:30"],
  ],
  [{ every: "24h", at: "2026-03-28T08:00" }, 83 * DAY, ["03-28T07:00", "03-29T07:00"]],
  [{ at: "2026-01-06T08:00", timeZone: "asia/kolkata" }, DAY, ["01-06T02:30"]],
])("%j comes when it was asked to, through a kill", async (when, span, expected) => {
  const bot = await callingScene({ timeZone: "Europe/Oslo" });
  await bot.call("schedule", { ...when, post: "Tea" });
  const end = Date.now() + span;
  await bot.crash();
  await pass(Math.max(0, span - 16 * DAY));
  await bot.restart();
  await pass(end - Date.now());
  expect(await times(bot)).toEqual(expected);
});

test("an interval that the bot slept through comes once, and keeps its beat", async () => {
  const bot = await callingScene();
  await bot.call("schedule", { every: "90m", post: "Tea" });
  await bot.stop();
  await pass(5 * HOUR);
  await bot.restart();
  await pass(HOUR);
  expect(teas(bot)).toEqual([expect.stringMatching(/late.*16:30/), "Tea"]);
});

test.each([
  [{ every: "1m" }, "too often"],
  ...["0d", "1M", "2 months", "1.5d", "5s", "90000ms", "soon", "9999999d"].map((every) => [
    { every },
    "`every` is not valid",
  ]),
  [{ every: "1d", cron: "0 8 * * *" }, "either"],
  [{ every: "1d", at: "noon" }, "`at` is not valid"],
  [{ every: "1d", timeZone: "America/New_Yrok" }, "America/New_York"],
])("%j is refused with the remedy", async (when, remedy) => {
  const bot = await callingScene();
  const result = await bot.call("schedule", { ...when, post: "Tea" });
  expect(result).toMatchObject({ isError: true, text: expect.stringContaining(remedy) });
});

test.each([
  [
    { every: "2w", at: "2026-01-06T09:00" },
    { at: "2026-01-06T17:00" },
    "01-06 17:00 (UTC), then every 2 weeks at 17:00",
  ],
  [{ cron: "0 9 * * 2" }, { every: "14d" }, "01-06 09:00 (UTC), then every 14 days at 09:00"],
  [{ every: "1d" }, { every: "30m" }, "01-05 12:30 (UTC), then every 30 minutes"],
  [{ at: "2026-01-06T09:00" }, { timeZone: "Asia/Tokyo" }, "01-06 09:00 (Asia/Tokyo):"],
  [
    { cron: "0 9 * * *", timeZone: "Asia/Tokyo" },
    { cron: "0 17 * * *" },
    "every day at 17:00 in Asia/Tokyo",
  ],
])("%j, replaced with %j, keeps the rest", async (first, change, expected) => {
  const bot = await callingScene();
  const replaces = idIn(await bot.call("schedule", { ...first, post: "Tea" }));
  await bot.call("schedule", { ...change, replaces });
  expect((await listed(bot)).match(/^- .*/gm)).toEqual([expect.stringContaining(expected)]);
});

test.each([
  ["0 8 * * 1-5", "every weekday at 08:00"],
  ["30 18 * * SUN", "every Sunday at 18:30"],
  ["0 8,20 * * *", "every day at 08:00 and 20:00"],
  ["@daily", "every day at 00:00"],
  ["0 9 1 * *", "at 09:00, on day 1 of the month"],
  ["*/15 * * * *", "every 15 minutes"],
])("/schedules gives %s as %j", async (cron, words) => {
  const bot = await callingScene();
  await bot.call("schedule", { cron, post: "Tea" });
  expect(await listed(bot)).toContain(`, then ${words}: post`);
});

test("/timezone takes along what named no zone, and outlasts /new, a kill and retention", async () => {
  const bot = await callingScene({ timeZone: "Europe/Oslo", retentionDays: 1 });
  await bot.call("schedule", { cron: "0 8 * * *", post: "Travels" });
  await bot.call("schedule", { cron: "0 8 * * *", timeZone: "Europe/Oslo", post: "Stays" });
  await bot.call("schedule", { every: "14d", at: "2026-01-05T08:00", post: "Is not repeated" });
  await bot.call("schedule", { at: "2026-02-01T08:00", post: "Keeps its instant" });
  await bot.say("/timezone america/new york");
  await bot.say("/new");
  await pass(3 * DAY);
  await bot.crash();
  await bot.restart();
  const list = await listed(bot);
  expect(list).toMatch(/01-08 08:00 \(America\/New_York\).*Travels/);
  expect(list).toMatch(/01-09 08:00 \(Europe\/Oslo\).*Stays/);
  expect(list).toMatch(/02-01 02:00 \(America\/New_York\).*instant/);
  expect(list).toMatch(/01-19 08:00 \(America\/New_York\).*repeated/);
  expect(bot.texts()).not.toContain("Is not repeated");
  await bot.say("What time is it?");
  expect(bot.inputs().at(-1)).toContain("07:00 (America/New_York)");
  await bot.say("/timezone default");
  expect(await listed(bot)).toMatch(/01-09 08:00 \(Europe\/Oslo\).*Travels/);
});

test.each([
  ["America/New_Yrok", "America/New_York"],
  ["new york", "America/New_York"],
  ["Europe/Olso", "Europe/Oslo"],
  ["Asia/Kolkatta", "Asia/Kolkata"],
  ["BST", "Europe/London"],
  ["EST", "America/New_York"],
  ["Mumbai", "Asia/Kolkata"],
  ["America/San Fransisco", "America/Los_Angeles"],
  ["UTC+2", "a large city"],
])("/timezone %s changes nothing, and suggests %s", async (typed, nearest) => {
  const bot = await callingScene();
  await bot.say(`/timezone ${typed}`);
  await bot.say("/timezone");
  expect(bot.texts()).toEqual([expect.stringContaining(nearest), expect.stringContaining("(UTC)")]);
});

test("a chat's own zone is followed when the settings change, and only admins change a group's", async () => {
  const team = { id: "team", timeZone: "America/New_York" };
  const bot = await callingScene({ channel: { chats: [team], admins: ["ada"] } });
  await bot.call("schedule", { cron: "0 8 * * *", post: "Tea" }, { chat: "team" });
  await bot.say("/timezone Asia/Tokyo", { chat: "team", sender: BOB });
  await pass(2 * HOUR);
  const moved = { ...team, timeZone: "America/Los_Angeles" };
  await bot.restart({ wrapChannel: (it) => ({ ...it, chats: [moved], settings: () => moved }) });
  await pass(2 * HOUR + MINUTE);
  expect(await times(bot, "memory:bot:team")).toEqual(["01-05T13:00", "01-05T16:00"]);
});

test("/timezone does not begin a new day of the budget", async () => {
  const bot = await callingScene({ limits: { usdPerDay: 1 } }, () => ({
    outcome: "completed",
    text: "Fine.",
    usage: { costUsd: 1 },
  }));
  await bot.say("Hello");
  await bot.say("/timezone Pacific/Kiritimati");
  await bot.say("Again");
  expect(bot.inputs()).toHaveLength(1);
});

test("a program's post can repeat at an interval, in a zone of its own", async () => {
  const bot = await callingScene();
  const when = { at: "2026-01-06T08:00", every: "2d", timeZone: "Asia/Tokyo" };
  await bot.replies.post(bot.channel, { chat: "ada", key: "tea", text: "Tea", ...when });
  await pass(3 * DAY);
  expect(await times(bot)).toEqual(["01-05T23:00", "01-07T23:00"]);
});
