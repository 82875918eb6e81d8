import { claudeCli } from "@turnkeeper/claude-cli";
import type { Runner } from "@turnkeeper/core";
import { expect, test } from "vitest";
import { docxOf, paragraph } from "../../../../packages/auto-reply/test/documents.js";
import { pass, startScene } from "../../../../packages/auto-reply/test/scene.js";
import { stage } from "../../../../packages/claude-cli/test/harness.js";

const { setTimeout: realTimeout } = globalThis;
const chatTool = (name, input) => ({ tool: `mcp__chat__${name}`, input });
const LIST = { file_path: "shopping.md" };
const LEASE = {
  name: "lease.docx",
  mimeType: "",
  data: docxOf(paragraph("The deposit is 2400 euros.")),
};

// The clock is fake, and starts on Monday 2026-01-05 at 12:00 UTC. The CLI and its files are real.
test("a week with an assistant: a list, a lease, a trip, a moved reminder, and a kill each day", async () => {
  const t = await stage();
  let runner: Runner;
  const wrapRunner = () => (runner = claudeCli({ ...t.pinned, dir: t.dir }));
  const bot = await startScene(undefined, { notes: true, timeZone: "Europe/Oslo", wrapRunner });
  const answers = () => bot.texts().filter((text) => text === "ok").length;

  async function answered(count) {
    while (answers() < count) await new Promise((resolve) => realTimeout(resolve, 20));
    await pass();
  }
  /** The model makes the calls and answers. Gives the calls' results. */
  async function ask(text, calls, message = {}) {
    const [results, count] = [t.calls(...calls), answers() + 1];
    await bot.say(text, message);
    await answered(count);
    return results;
  }
  const until = (time) => pass(Date.parse(`2026-01-${time}Z`) - Date.now());
  async function killOvernight(back) {
    await runner.close();
    await bot.crash();
    await until(back);
    await bot.restart();
  }

  await ask("Put oats on my list", [{ tool: "Write", input: { ...LIST, content: "oats\n" } }]);
  const [, set] = await ask("Pills daily at 8, the bank on Wednesday at 9, a briefing on Sundays", [
    chatTool("schedule", { cron: "0 8 * * *", post: "Pills" }),
    chatTool("schedule", { at: "2026-01-07T09:00", post: "Bank" }),
    chatTool("schedule", { cron: "0 9 * * 0", prompt: "Brief me" }),
  ]);
  await killOvernight("06T06:00");

  await until("06T10:00");
  await ask("Keep my lease", [], { files: [LEASE] });
  const replaces = /s[\da-f]{7}/.exec(set)[0];
  await ask("Move the bank to five", [chatTool("schedule", { replaces, at: "2026-01-07T17:00" })]);
  await bot.say("/new");
  await killOvernight("07T06:00");

  await until("07T20:00");
  await killOvernight("08T06:00");

  await until("08T20:00");
  await bot.say("/timezone America/New_York");
  await killOvernight("09T06:00");

  await until("09T15:00");
  const [found, kept] = await ask("What was the deposit in that lease?", [
    chatTool("recall", { query: "lease deposit" }),
    { tool: "Glob", input: { pattern: "**/*.docx" } },
  ]);
  expect(found).toMatch(/from="lease\.docx[^<]*2400 euros/);
  expect(kept).toMatch(/^received\/\w+\/lease\.docx/);
  await bot.say("/new");
  await killOvernight("10T14:00");

  await until("10T20:00");
  await bot.say("/timezone default");
  await killOvernight("11T06:00");

  const [briefing, count] = [t.calls({ tool: "Read", input: LIST }), answers() + 1];
  await until("11T08:00");
  await answered(count);
  expect([t.last().history, briefing[0]]).toEqual([
    expect.stringContaining("Brief me"),
    expect.stringContaining("oats"),
  ]);
  await runner.close();

  const replies = await bot.store.read("memory:bot:ada", { types: ["reply"] });
  const reminders = replies.filter(({ source }) => source === "post");
  expect(
    reminders.map(({ at, text }) => `${new Date(at).toISOString().slice(8, 16)} ${text}`),
  ).toEqual([
    "06T07:00 Pills",
    "07T07:00 Pills",
    "07T16:00 Bank",
    "08T07:00 Pills",
    "09T13:00 Pills",
    expect.stringMatching(/^10T14:00 Pills.*late.*08:00 \(America\/New_York\)/s),
    "11T07:00 Pills",
  ]);
  expect(bot.texts().filter((text) => /^(Pills|Bank)/.test(text))).toHaveLength(7);
}, 120_000);
