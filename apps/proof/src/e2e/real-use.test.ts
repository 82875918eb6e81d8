// The rules are tested in `../engine`. These follow each group of them through the real parts once.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { inOrder, lastRequest, never, occurrences, PIXEL, running } from "./support.js";

test("text before a tool call is posted, and memory matches the chat", async () => {
  const rig = await running("telegram");
  const [bake, nothing] = ["Bake it for 40 minutes.", "Nothing more in our history."];
  const recall = { tool: "mcp__chat__recall", input: { query: "oven" } };
  rig.model.script(inOrder([{ text: bake }, recall], nothing));
  expect(await rig.ask("How long?")).toEqual([bake, nothing]);
  await rig.order("/new");
  expect(rig.memory()[0].match(/Bake it|Nothing more/g)).toEqual(["Bake it", "Nothing more"]);
});

test("a reply that Telegram keeps failing shows in health and metrics, until /stop gives it up", async () => {
  const rig = await running("telegram", { monitor: { port: 0 }, limits: { waitSeconds: 0.5 } });
  const { monitor } = await rig.bot.started();
  const health = () => fetch(`${monitor}/health`);
  rig.model.script(inOrder("Poison.", "Fine."));
  rig.chat.sabotage(({ text }) => (text === "Poison." ? { type: "server-error" } : undefined));
  rig.say("Choke");
  await rig.bot.until(() => rig.logged("send-deferred") >= 4);
  const failing = await health();
  expect([failing.status, await failing.text()]).toEqual([503, expect.stringContaining("waited")]);
  expect(await (await fetch(`${monitor}/metrics`)).text()).toMatch(/oldest_wait_seconds [1-9]/);

  expect(await rig.order("/stop")).toBe("Stopped.");
  await rig.ask("Hello");
  await rig.chat.until(() => rig.texts().length === 2);
  expect(rig.texts()).toEqual(["Stopped.", "Fine."]);
  await vi.waitUntil(async () => (await health()).ok, 60_000);
});

test("a session whose file lost its tail is resumed, and told the rest", async () => {
  const rig = await running("telegram");
  rig.model.script(inOrder("A heron.", "An otter.", "Fine."));
  for (const text of ["Name a bird", "Name a mammal"]) await rig.ask(text);
  await rig.bot.end();
  const [file] = rig.files("claude/projects").filter((name) => name.endsWith(".jsonl"));
  const rows = readFileSync(file, "utf8");
  writeFileSync(file, rows.slice(0, rows.indexOf("Name a mammal")));
  await rig.start();
  await rig.ask("And?");

  const { history, sessionId } = lastRequest(rig);
  expect(sessionId).toBe(rig.model.requests[0].sessionId);
  for (const text of ["Name a bird", "A heron.", "Name a mammal", "An otter."])
    expect(occurrences(history, text), text).toBe(1);
});

test("on Telegram, a forward joins its question, a download is retried, and an edit is told", async () => {
  const rig = await running("telegram");
  const direct = { chat: rig.ada.id };
  const say = (text, said) => rig.say(text, { mention: false, ...said }, direct);
  rig.model.script((request) => (request.history.includes("/new") ? "No." : never()));
  rig.chat.refuse(({ method }) =>
    method === "getFile" && rig.chat.calls(method).length === 1
      ? { code: 429, description: "Too Many Requests: retry after 1", retryAfter: 1 }
      : undefined,
  );
  // Both have the same date, however long this machine takes between them.
  const fields = { date: Math.floor(Date.now() / 1000) };
  const id = say("is this true?", { fields });
  await rig.bot.until(() => rig.logged("run-started") === 1);
  const files = [{ name: "a.png", mimeType: "image/png", data: PIXEL }];
  say("/new", { forwardOf: "Daily Leaf", files, fields });
  await rig.bot.until(() => rig.logged("turn-ended") === 1);
  expect(lastRequest(rig).input).toMatch(/is this true\?.*forwarded-from="Daily Leaf".*\/new/s);
  expect(lastRequest(rig).media).toHaveLength(1);

  rig.chat.edit(direct, id, { text: "is this false?" });
  const data = Buffer.from("\ufeffПапоротник", "utf16le");
  say("And this?", { files: [{ name: "notes", mimeType: "application/octet-stream", data }] });
  await rig.chat.until(() => rig.texts(direct).length === 2);
  expect(lastRequest(rig).input).toMatch(/edited=.*is this false\?.*And this\?/s);
  expect(lastRequest(rig).input).toContain("Папоротник");
  expect(rig.logged("turn-started")).toBe(2);
});

test("a message deleted on Discord reaches no later request, memory file or recall", async () => {
  const rig = await running("discord");
  await rig.ask("The code changes daily");
  const id = rig.say("The code is heron");
  await rig.chat.until(() => rig.texts().length === 2);
  rig.chat.remove(rig.group, id);
  await rig.ask("Well?");
  const resumed = lastRequest(rig).body;
  await rig.order("/new");
  rig.model.script(inOrder([{ tool: "mcp__chat__recall", input: { query: "code" } }], "Fine."));
  await rig.ask("Recall it");
  for (const kept of [resumed, rig.memory().join(), lastRequest(rig).toolResults.join()]) {
    expect(kept).toContain("The code changes daily");
    expect(kept).not.toContain("heron");
  }
});
