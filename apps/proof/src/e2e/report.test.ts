import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium } from "../../../demo/test/chromium.js";
import { running } from "./support.js";

const executable = findChromium();
const skips = !executable && process.env.TURNKEEPER_REQUIRE_CHROMIUM !== "1";
if (skips) process.stderr.write("Skipped: no Chromium for the report's test.\n");

const NAME = "<b>Eve</b> \u202eמנהל";
const QUESTION = `<img src=x onerror=alert(1)><script>alert(2)</script> ${"w".repeat(300)}`;

test.skipIf(skips)("the report shows people's text as text, also at a phone's width", async () => {
  const rig = await running("telegram");
  await rig.ask("Hello");
  await rig.ask("A secret", { from: rig.bob });
  rig.model.script(() => "NO_REPLY");
  await rig.ask(QUESTION, { from: rig.chat.person(NAME) });
  await rig.command(["forget", "--person", `telegram:${rig.bob.id}`]);
  expect((await rig.command(["report", "turnkeeper.json"])).stderr).toMatch(/ends in \.html/);
  expect((await rig.command(["report", "report.html"])).code).toBe(0);
  expect((await rig.command(["status"])).stdout).toMatch(/LAST FAILED TURN.*\n.* no-answer/);
  expect((await rig.command(["usage"])).stdout).toMatch(
    new RegExp(`telegram:${rig.ada.id} .* Ada`),
  );

  const browser = await launchChromium(executable);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(join(rig.dir, "report.html")).href;
  await page.goto(url);
  await page.getByText("The figures of each day").click();
  const text = await page.locator("body").innerText();
  expect(text).toContain(QUESTION);
  expect(text).toContain(NAME);
  expect(text).toMatch(/Questions\s+2\b.*Failures\s+1\b/s);
  expect(text).not.toMatch(new RegExp(`Bob|secret|telegram:${rig.bob.id}\\b`));
  expect(await page.locator("img, script, td b").count()).toBe(0);
  expect(requests).toEqual([url]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const today = page.getByRole("img", { name: "Questions by day" }).locator("rect").last();
  expect((await today.boundingBox()).height).toBeGreaterThan(100);
});
