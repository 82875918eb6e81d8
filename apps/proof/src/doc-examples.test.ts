import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as timers from "node:timers/promises";
import * as autoReply from "@turnkeeper/auto-reply";
import * as adapter from "@turnkeeper/core/adapter";
import * as sqlite from "@turnkeeper/sqlite";
import * as testkit from "@turnkeeper/testkit";
import ts from "typescript";
import { expect, onTestFinished, test, vi } from "vitest";
import * as zod from "zod";

const AsyncFunction = (async () => {}).constructor;

/** The tested block of a page that has `word` in it. */
function example(page, word) {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
  const blocks = [...text.matchAll(/<!-- tested -->\n```ts\n(.*?)```/gs)];
  return blocks.map(([, code]) => code).find((code) => code.includes(word));
}

/** Runs an example that may import only `modules`, and gives what it exports. */
async function run(code, modules, log) {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const { outputText } = ts.transpileModule(code, { compilerOptions });
  const require = (name) => modules[name] ?? expect.unreachable(`It imports ${name}.`);
  const exports = {};
  await new AsyncFunction("require", "exports", "console", outputText)(require, exports, { log });
  return exports;
}

test("the testkit's in-process example prints what its comment says", async () => {
  const log = vi.fn();
  const modules = {
    "@turnkeeper/auto-reply": autoReply,
    "@turnkeeper/sqlite": sqlite,
    "@turnkeeper/testkit": testkit,
  };
  await run(example("packages/testkit/README.md", "memoryChannel"), modules, log);
  expect(log.mock.calls).toEqual([["Deployed."]]);
});

const recipe = example("CONTRIBUTING.md", "function board");
const { board } = await run(recipe, {
  "@turnkeeper/core/adapter": adapter,
  "node:timers/promises": timers,
  zod,
});

/** The message board that CONTRIBUTING describes. `answer` can spoil a post. */
async function startBoard(answer) {
  const [events, posts, cursors] = [[], [], []];
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      const post = await json(request);
      return answer ? answer(response) : response.end(String(posts.push(post)));
    }
    const after = Number(request.url.split("=")[1]);
    cursors.push(after);
    while (events.length <= after) await once(server, "event");
    return response.end(JSON.stringify(events.slice(after)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function close() {
    server.close();
    server.closeAllConnections();
  }
  onTestFinished(close);
  function add(event) {
    const facts = { chat: "team", sender: { id: "ada", name: "Ada" }, fromBot: false };
    events.push({
      id: String(events.length + 1),
      sentAt: Date.now(),
      text: "",
      ...facts,
      ...event,
    });
    server.emit("event");
  }
  const post = (index) => vi.waitUntil(() => posts[index], { timeout: 60_000, interval: 5 });
  return { url: `http://127.0.0.1:${server.address().port}`, posts, cursors, add, post, close };
}

test("CONTRIBUTING's channel is under 100 lines", () => {
  expect(recipe.split("\n").length).toBeLessThan(100);
});

test("CONTRIBUTING's channel answers, passes on a press, and goes on after a restart", async () => {
  const site = await startBoard();
  const database = sqlite.sqliteInMemory();
  const runner = testkit.scriptedRunner(async ({ input, ask }) =>
    input.includes("deploy") ? `Allowed: ${await ask("Bash")}` : "word ".repeat(500),
  );
  async function start() {
    const replies = autoReply.createAutoReply({ runner, store: database.open() });
    onTestFinished(() => replies.close());
    await replies.attach(board(site.url, { chats: ["team"], admins: ["ada"] }));
    return replies;
  }

  const first = await start();
  site.add({ text: "@bot hello", chat: "unlisted" });
  site.add({ text: "Tests are green" });
  site.add({ text: "@bot deploy" });
  site.add({ pressed: (await site.post(0)).buttons.find(({ label }) => label === "Allow").value });
  await vi.waitUntil(() => site.posts.some(({ text }) => text === "Allowed: true"), 60_000);
  expect(site.posts.at(-1)).toMatchObject({ chat: "team", replyTo: "3" });
  expect(runner.requests.map(({ input }) => input)).toEqual([expect.stringContaining("green")]);
  await first.close();

  const before = site.posts.length;
  site.add({ text: "@bot write a lot" });
  await start();
  await site.post(before + 1);
  expect(site.posts.slice(before).flatMap(({ text }) => text.match(/word/g))).toHaveLength(500);
  expect(site.cursors.filter((cursor) => cursor === 0)).toHaveLength(1);
});

const delivery = { place: { chat: "team" }, part: { text: "Hi" }, key: "1" };

test.each([
  ["a 429", "later", (response) => response.writeHead(429).end()],
  ["a 502", "unknown", (response) => response.writeHead(502).end()],
  ["a 403", "refused", (response) => response.writeHead(403).end()],
  ["a cut connection", "unknown", (response) => response.destroy()],
])("CONTRIBUTING's channel counts %s as %s", async (_, outcome, answer) => {
  const { url } = await startBoard(answer);
  expect(await board(url, { chats: [] }).send(delivery)).toMatchObject({ outcome });
});

test("CONTRIBUTING's channel counts a board that is down as later", async () => {
  const { url, close } = await startBoard();
  close();
  expect(await board(url, { chats: [] }).send(delivery)).toMatchObject({ outcome: "later" });
});
