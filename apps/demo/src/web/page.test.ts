import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium } from "../../test/chromium.js";
import { startDemo, viewWhere } from "../../test/demo.js";

const executable = findChromium();
const MISSING = "No Chromium for the demo page's tests. Put it on PATH, or its path in CHROMIUM.";
const skips = !executable && process.env.TURNKEEPER_REQUIRE_CHROMIUM !== "1";
if (skips) process.stderr.write(`Skipped: ${MISSING}\n`);
const inBrowser = test.skipIf(skips);

async function open(viewport = { width: 1440, height: 860 }) {
  if (!executable) throw new Error(MISSING);
  const demo = startDemo(["--web"]);
  const browser = await launchChromium(executable);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(0);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const url = await demo.url();
  await page.goto(url);
  await page.getByText("Bot running").waitFor();
  return { demo, url, page, errors };
}

const log = (page, name) => page.getByRole("log", { name });

inBrowser("by keyboard alone, each button makes its trouble and shows the recovery", async () => {
  const { demo, page, errors } = await open();
  const firstProcess = await page.locator("#bot").textContent();
  const traces = {
    remember: /resumed.*directive.*delivered/,
    transcript: /cannot resume.*fresh.*recap.*delivered/,
    private: /directive.*nudge.*resumed.*delivered/,
    "server-error": /retry in.*retry in.*delivered/,
    kill: /resumed.*SIGKILL.*directive.*delivered/,
    reminder: /Reminder.*it is due.*delivered/,
    record: /session ends.*session-memory/,
  };
  for (const [name, trace] of Object.entries(traces)) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const step = page.locator(`[data-step="${name}"]`);
    await step
      .and(page.locator("[data-state=held], [data-state=failed], [data-state=untested]"))
      .waitFor();
    expect(await step.getAttribute("data-state"), await step.textContent()).toBe("held");
    for (const platform of ["Telegram", "Discord"])
      expect(await log(page, `${platform} trace`).locator(".turn").last().textContent()).toMatch(
        trace,
      );
  }

  for (const platform of ["Telegram", "Discord"]) {
    const chat = await log(page, `${platform} chat`).textContent();
    const memory = await log(page, `${platform} memory file`).textContent();
    for (const text of [chat, memory]) {
      expect(
        text.match(/You told me: “[^”]*”/g).map((answer) => /\w+(?=\.”)/.exec(answer)[0]),
      ).toEqual(["Miso", "Oslo", "cello", "tea", "bike"]);
      expect(text).not.toContain("Note to self");
    }
  }
  expect(await page.locator("#bot").textContent()).not.toBe(firstProcess);
  expect(errors).toEqual([]);

  expect((await demo.ctrlC()).code).toBe(0);
  await page.getByText("The demo is not running").waitFor();
  expect(demo.leftovers()).toEqual([]);
});

inBrowser("at phone width, chat text stays text and nothing scrolls sideways", async () => {
  const { page, errors } = await open({ width: 360, height: 740 });
  const text = `My page is <img src=x onerror="document.title='run'"><b>${"long".repeat(60)}</b>`;
  for (const platform of ["Telegram", "Discord"]) {
    const input = page.getByRole("textbox", { name: `Message on ${platform}` });
    const posts = log(page, `${platform} chat`).locator(".bot");
    for (const [index, message] of [text, "What is my page?", "/new"].entries()) {
      await input.fill(message);
      await input.press("Enter");
      await posts.nth(index).waitFor();
    }
    expect(await posts.nth(1).textContent()).toContain("<img src=x");
    await log(page, `${platform} memory file`).getByText(text).first().waitFor();
  }
  const room = page.getByRole("region", { name: "Discord" });
  await room.getByRole("button", { name: "Buttons" }).click();
  await room.getByRole("button", { name: "coffee" }).click();
  await log(page, "Discord chat").getByText("You chose coffee.").waitFor();
  expect(await page.locator("main img, main b").count()).toBe(0);
  expect(await page.title()).toBe("Turnkeeper demo");
  const widths = await page.$$eval("html, .log", (all) => all.map((node) => node.scrollWidth));
  expect(Math.max(...widths)).toBe(360);
  expect(errors).toEqual([]);
});

inBrowser("a page of another origin can neither drive, read nor frame it", async () => {
  const { url, page } = await open();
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
  expect((await viewWhere(url, () => true)).rooms[0].chat).toEqual([]);
});
