import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, join, resolve } from "node:path";
import * as core from "@turnkeeper/core";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "./workspace.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((dir) => resolve(dir, process.env.CHROMIUM ?? "chromium"))
  .find((path) => existsSync(path));

const FOLDERS = {
  core: join(ROOT, "packages/core/dist"),
  zod: realpathSync(join(ROOT, "packages/core/node_modules/zod")),
};

// Pages that people have written map zod alone, so the build bundles whatever else core loads at once.
const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "zod": "/zod/index.js" } }</script>
<script type="module">
  import * as core from "/core/index.js";
  import "/core/internal.js";
  window.core = core;
</script>`;

async function serve() {
  const server = createServer(async ({ url }, response) => {
    if (url === "/") return response.setHeader("content-type", "text/html").end(PAGE);
    const [, folder, ...path] = new URL(url, "http://localhost").pathname.split("/");
    const script =
      FOLDERS[folder] && (await readFile(join(FOLDERS[folder], ...path)).catch(() => {}));
    response.writeHead(script ? 200 : 404, { "content-type": "text/javascript" }).end(script);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test("the built core runs in a browser, with no bundler", async ({ skip }) => {
  if (!executablePath) {
    const message = "Chromium was not found. Install it, or name a browser in CHROMIUM.";
    if (process.env.TURNKEEPER_REQUIRE_CHROMIUM === "1") throw new Error(message);
    console.warn(message);
    skip(message);
  }
  expect(existsSync(FOLDERS.core), "Run `pnpm build` first").toBe(true);
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("requestfailed", (request) => errors.push(`Could not load ${request.url()}`));
  await page.goto(await serve(), { timeout: 0 });
  expect(errors).toEqual([]);

  const results = await page.evaluate(() => ({
    names: Object.keys(window.core),
    reuse: window.core.resolveCliSessionReuse({
      binding: { sessionId: "s", authProfileId: "work" },
      authProfileId: "home",
    }),
    directive: window.core.resolvePerTurnDeliveryDirective({
      inboundEventKind: "user_request",
      sourceReplyDeliveryMode: "message_tool_only",
    }),
    accepted: [["1"], 1].map((chats) => window.core.accessSchema.safeParse({ chats }).success),
  }));
  expect(results).toEqual({
    names: Object.keys(core).sort(),
    reuse: { action: "fresh", invalidatedReason: "auth-profile" },
    directive: expect.stringContaining(core.MESSAGE_TOOL_ONLY_DELIVERY_HINT),
    accepted: [true, false],
  });
});
