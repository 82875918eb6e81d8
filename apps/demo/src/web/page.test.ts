// The tests share one demo and one browser. Each leaves the chats idle, and the last ends the demo.

import { once } from "node:events";
import { createServer } from "node:http";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium } from "../../test/chromium.js";
import { startDemo, viewWhere } from "../../test/demo.js";

const executable = findChromium();
const MISSING = "No Chromium for the demo page's tests. Put it on PATH, or its path in CHROMIUM.";
const skips = !executable && process.env.TURNKEEPER_REQUIRE_CHROMIUM !== "1";
if (skips) process.stderr.write(`Skipped: ${MISSING}\n`);

const PLATFORMS = ["Telegram", "Discord"];
const DESKTOP = { width: 1440, height: 860 };
const errors = [];
const closers = [];
let demo: ReturnType<typeof startDemo>;
let url: string;
let browser: Browser;
let page: Page;

const log = (name) => page.getByRole("log", { name });
const posts = (platform) => log(`${platform} chat`).locator(".bot");
const rows = (platform, label) =>
  log(`${platform} request`).locator(`div:has(> dt:text-is("${label}")) dd`).allTextContents();

async function type(platform, text) {
  const input = page.getByRole("textbox", { name: `Message on ${platform}` });
  await input.fill(text);
  await input.press("Enter");
}

/** Types a message, and gives the first new post that has `expected`. */
async function ask(platform, text, expected = "My request holds") {
  const matching = posts(platform).filter({ hasText: expected });
  const post = matching.nth(await matching.count());
  await type(platform, text);
  await post.waitFor();
  return post;
}

async function startAnew(platform) {
  const files = page.getByLabel(`Memory files of ${platform}`).locator("option");
  const next = files.nth(await files.count());
  await ask(platform, "/new", /new session/i);
  await next.waitFor({ state: "attached" });
}

/** Presses a step's button by keyboard, and gives its verdict. */
async function runStep(name) {
  const step = page.locator(`[data-step="${name}"]`);
  await Promise.all([page.waitForResponse(`${url}act`), step.getByRole("button").press("Enter")]);
  const { steps } = await viewWhere(url, ({ steps }) => steps[name].state !== "running");
  await step.and(page.locator(`[data-state=${steps[name].state}]`)).waitFor();
  await step.getByText(steps[name].text).waitFor();
  return `${steps[name].state}: ${steps[name].text}`;
}

describe.skipIf(skips)("the page", () => {
  beforeAll(async () => {
    if (!executable) throw new Error(MISSING);
    demo = startDemo(["--web"], {}, (close) => closers.push(close));
    browser = await launchChromium(executable);
    closers.push(() => browser.close());
    page = await browser.newPage({ viewport: DESKTOP });
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    url = await demo.url();
    await page.goto(url);
    await page.getByText("Bot running").waitFor();
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => Promise.all(closers.map((close) => close())));

  test("the script guesses nothing, and shows its request: session, summary and old lines", async () => {
    const told = ["My sister repairs violins.", "We keep bees in Tromsø.", "whats her trade"];
    for (const text of told) await ask("Telegram", text);
    const answer = posts("Telegram").last();
    expect(await answer.locator(".text").textContent()).toBe(
      ["I am a script. My request holds:", ...told.map((text) => `• “${text}”`)].join("\n"),
    );
    expect(await rows("Telegram", "Ada")).toEqual(told);

    await ask("Telegram", "/compact", /compacted|summar/i);
    await ask("Telegram", "Still there?");
    expect(await rows("Telegram", "summary")).toEqual([expect.stringContaining("keeps nothing")]);
    expect(await rows("Telegram", "kept")).toContain(told[2]);

    await startAnew("Telegram");
    expect(await (await ask("Telegram", "Who repairs violins?")).textContent()).toContain(
      `“${told[0]}” (an old line)`,
    );
    expect(await rows("Telegram", "old line")).toContain(told[0]);
    expect(await rows("Telegram", "Ada")).toEqual(["Who repairs violins?"]);
    await page.getByLabel("Raw request on Telegram").check();
    expect(await log("Telegram request").textContent()).toContain("Older lines that match");
    await page.getByLabel("Raw request on Telegram").uncheck();
  });

  test("an open question holds no button up, before /stop or after it", async () => {
    await ask("Telegram", "Help me choose: rain or snow?", "Which will it be?");
    expect(await runStep("kill")).toMatch(/^untested: Answer the question on Telegram first/);
    await ask("Telegram", "/stop", /Stopped/);
    expect(await (await ask("Telegram", "Never mind.")).textContent()).not.toContain("unanswered");
    expect(await runStep("remember")).toMatch(/^held/);
    expect(await page.locator("[aria-disabled=true]").count()).toBe(0);
  });

  test("a muted bot has broken no promise", async () => {
    for (const platform of PLATFORMS) await ask(platform, "/mute", /./);
    expect(await runStep("payment")).toMatch(/^untested: The bot takes no turn/);
    for (const platform of PLATFORMS) await ask(platform, "/unmute", /./);
  });

  test("the memory view counts the file, lists what it leaves out, and reaches earlier files", async () => {
    await ask("Discord", "Help me choose: figs or dates?", "Which will it be?");
    await page.getByRole("button", { name: "figs" }).click();
    await posts("Discord").getByText("You chose figs.").waitFor();
    await startAnew("Discord");
    await ask("Discord", "A second session.");
    await startAnew("Discord");
    const memory = log("Discord memory file");
    expect(await memory.textContent()).toContain("Messages: 2 in this file, 2 in the chat.");
    expect(await memory.textContent()).not.toContain("Which will it be?");
    expect(await memory.textContent()).toContain(
      "does not keep this notice: Started a new session.",
    );

    const files = page.getByLabel("Memory files of Discord");
    await files.selectOption({ index: (await files.locator("option").count()) - 2 });
    const count = await memory.locator(".speaker:not(:empty)").count();
    expect(await memory.textContent()).toContain(`${count} in this file, ${count} in the chat.`);
    expect(await memory.textContent()).toContain("assistant (asking): Which will it be?");
    expect(await memory.textContent()).toContain("user (Ada, answering): figs");
  });

  test("every message of a burst is acted on", async () => {
    const burst = [
      "Pay invoice 1",
      "Remember that I like plums",
      "Pay invoice 2",
      "That was quick.",
    ];
    await page.getByRole("textbox", { name: "Message on Telegram" }).evaluate((input, texts) => {
      for (const text of texts) {
        input.value = text;
        input.form.requestSubmit();
      }
    }, burst);
    for (const part of [
      "Invoice 1 is paid.",
      "Kept, for",
      "Invoice 2 is paid.",
      "“That was quick.”",
    ])
      await posts("Telegram").getByText(part).first().waitFor();
    const typed = await log("Telegram chat").locator(".person .text").allTextContents();
    expect(typed.slice(-burst.length)).toEqual(burst);
    expect((await page.locator("#ledger").textContent()).split("\n").sort()).toEqual([
      "invoice 1: paid 1×",
      "invoice 2: paid 1×",
    ]);
  });

  test("a bot that is killed by the pid on the page comes back", async () => {
    const [pid] = /\d+/.exec(await page.locator("#bot").textContent());
    process.kill(Number(pid), "SIGKILL");
    await ask("Telegram", "Are you back?");
    await page.getByText(new RegExp(`Bot running, pid (?!${pid}$)`)).waitFor();
    expect(await log("Telegram trace").textContent()).toContain(`pid ${pid} ended`);
  });

  test("each button makes its trouble, and Ada's own reminders turn no verdict red", async () => {
    const traces = {
      transcript: /cannot resume.*fresh.*recap.*delivered/,
      "old-lines": /fresh.*old lines.*delivered/,
      private: /directive.*nudge.*resumed.*delivered/,
      "server-error": /retry in.*retry in.*delivered/,
      kill: /SIGKILL.*directive.*delivered/,
      payment: /pay: done.*SIGKILL.*Ada answered.*pay: denied.*delivered/,
      steering: /steered.*delivered/,
      reminder: /Reminder.*it is due.*delivered/,
      record: /session ends.*session-memory/,
    };
    for (const [name, trace] of Object.entries(traces)) {
      // This one falls due while the step waits for its own.
      if (name === "reminder") await ask("Discord", "Remind me in 2 seconds to stretch", "I will");
      expect(await runStep(name), name).toMatch(/^held/);
      for (const platform of PLATFORMS) {
        const turns = await log(`${platform} trace`).locator(".turn").allTextContents();
        expect(turns.slice(-2).join(""), name).toMatch(trace);
      }
    }
    for (const name of PLATFORMS.flatMap((it) => [`${it} chat`, `${it} memory file`]))
      expect(await log(name).textContent()).not.toContain("Note to self");
    expect(await page.locator("#ledger").textContent()).toMatch(/(invoice 10[12]: paid 1×\n?){2}$/);
  }, 300_000);

  test("at phone width, any text stays text, in its own direction, and within the page", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    const html = `<img src=x onerror="document.title='run'"><b>${"long".repeat(60)}</b>`;
    const marks = String.raw`snake_case_name, __init__ || C:\temp\(x) and 2*3*4`;
    for (const platform of PLATFORMS) {
      for (const text of [html, marks])
        expect(await (await ask(platform, text)).textContent()).toContain(`“${text}”`);
      const linked = await ask(platform, "See [the map](https://a.example/map)");
      expect(await linked.textContent()).toContain("“See the map”");
      await ask(platform, "\u202eover the rest");
      await ask(platform, "שלום עולם!");
      const line = log(`${platform} chat`).locator(".person .text").last();
      const lefts = await line.evaluate(({ firstChild: text }) =>
        [0, text.length - 1].map((at) => {
          const range = new Range();
          range.setStart(text, at);
          range.setEnd(text, at + 1);
          return range.getBoundingClientRect().left;
        }),
      );
      // The exclamation mark ends the sentence, so it stands at the left.
      expect(lefts[1]).toBeLessThan(lefts[0]);
      await startAnew(platform);
      await log(`${platform} memory file`).getByText(html).first().waitFor();
    }
    expect(await page.locator("main img, main b").count()).toBe(0);
    expect(await page.title()).toBe("Turnkeeper demo");
    const overflows = await page.$$eval("html, .log", (all) =>
      all.map((node) => node.scrollWidth - node.clientWidth),
    );
    expect(Math.max(...overflows)).toBe(0);
  });

  test("a page of another origin can neither drive, read nor frame it", async () => {
    const page = await browser.newPage();
    const other = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end(`<iframe src="${url}"></iframe>`),
    );
    await once(other.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => other.close().closeAllConnections());
    await page.goto(`http://127.0.0.1:${other.address().port}/`);

    const outcomes = await page.evaluate(async (url) => {
      const body = JSON.stringify({ type: "say", platform: "telegram", text: "intruder" });
      const headers = { "content-type": "application/json" };
      const tries = await Promise.allSettled([
        fetch(`${url}view`),
        fetch(`${url}act`, { method: "POST", body, headers }),
        fetch(`${url}act`, { method: "POST", body, mode: "no-cors" }),
      ]);
      return tries.map(({ status }) => status);
    }, url);
    expect(outcomes).toEqual(["rejected", "rejected", "rejected"]);
    expect(page.frames()[1].url()).not.toBe(url);
    expect(JSON.stringify(await viewWhere(url, () => true))).not.toContain("intruder");
  });

  test("Ctrl-C leaves nothing, and the page says that the demo is gone", async () => {
    expect((await demo.ctrlC()).code).toBe(0);
    await page.getByText("The demo is not running").waitFor();
    expect(demo.leftovers()).toEqual([]);
    // The browser logs the stream that it has lost.
    errors.length = 0;
  });
});
