import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { startModel } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { act, runStep, startDemo, viewWhere } from "../../test/demo.js";
import { reply } from "../script/script.js";

const say = (text) => ({ type: "say", platform: "telegram", text });

async function statusOf(url, options, body) {
  const [response] = await once(request(url, options).end(body), "response");
  response.destroy();
  return response.statusCode;
}

test("only the page's own origin is served, and only well-formed actions reach a chat", async () => {
  const url = await startDemo(["--web"]).url();
  const { origin, port } = new URL(url);
  const rebound = `elsewhere.test:${port}`;
  const post = (headers, body = JSON.stringify(say("refused"))) =>
    statusOf(
      `${url}act`,
      { method: "POST", headers: { "content-type": "application/json", ...headers } },
      body,
    );

  expect(await post({})).toBe(403);
  expect(await post({ origin: "null" })).toBe(403);
  expect(await post({ origin: "http://elsewhere.test" })).toBe(403);
  expect(await post({ origin: `http://${rebound}`, host: rebound })).toBe(403);
  expect(await statusOf(`${url}view`, { headers: { host: rebound } })).toBe(403);
  expect(await statusOf(`${url}view`, { headers: { origin: "http://elsewhere.test" } })).toBe(403);
  expect(await post({ origin, "content-type": "text/plain" })).toBe(415);
  expect(await post({ origin }, JSON.stringify(say("x".repeat(9000))))).toBe(413);
  expect(await post({ origin }, "{")).toBe(400);
  for (const action of [say(" "), say("x".repeat(1001)), { type: "step", name: "toString" }])
    expect((await act(url, action)).status).toBe(400);
  expect(await statusOf(`${url}main.js`, {})).toBe(404);
  expect(await statusOf(url, { headers: { host: `localhost:${port}` } })).toBe(200);
  expect((await fetch(url)).headers.get("content-security-policy")).toMatch(/^default-src 'none'/);

  expect((await act(url, say("What is my cat called?"))).status).toBe(202);
  const { rooms } = await viewWhere(url, ({ rooms }) => rooms[0].chat.length === 2);
  expect(rooms.flatMap(({ chat }) => chat.map(({ text }) => text))).toEqual([
    "What is my cat called?",
    expect.stringContaining("I am a script."),
  ]);
});

test("a step fails when the bot breaks its promise", async () => {
  const settings = JSON.stringify({ memory: { messages: 1 } });
  const { steps } = await runStep(
    await startDemo(["--web", "--settings", settings]).url(),
    "record",
  );
  expect(steps.record).toEqual({
    state: "failed",
    text: "4 messages in the chats, 2 in the files.",
  });
});

test("Ctrl-C just after the kill, with orphans in mid-turn, leaves nothing", async () => {
  const demo = startDemo(["--web"]);
  const url = await demo.url();
  await act(url, { type: "step", name: "kill" });
  expect((await act(url, say("Meanwhile"))).status).toBe(409);
  await viewWhere(url, ({ rooms }) => JSON.stringify(rooms).includes("SIGKILL"));
  expect(demo.leftovers().length).toBeGreaterThan(2);
  expect(await demo.ctrlC()).toMatchObject({ code: 0, stderr: "" });
  expect(demo.leftovers()).toEqual([]);
});

test.each([
  ["ANTHROPIC_API_KEY", "sk-ant-api03-made-up-for-the-demo"],
  ["CLAUDE_CODE_OAUTH_TOKEN", "sk-ant-oat01-made-up-for-the-demo"],
])("--own-model uses %s, and neither shows nor stores it", async (name, credential) => {
  const model = await startModel(reply);
  onTestFinished(model.close);
  model.accept(credential);
  const demo = startDemo(["--web", "--own-model"], {
    [name]: credential,
    ANTHROPIC_BASE_URL: model.url,
  });
  const url = await demo.url();

  const view = await runStep(url, "remember");
  expect(view).toMatchObject({ scripted: false, steps: { remember: { state: "held" } } });
  expect(model.requests.map((request) => request.credential)).toEqual(Array(4).fill(credential));
  expect((await runStep(url, "private")).steps.private.state).toBe("untested");

  const config = join(demo.temp, readdirSync(demo.temp)[0], "turnkeeper.json");
  const stored = readFileSync(config, "utf8");
  expect(JSON.stringify([view, stored, await demo.ctrlC()])).not.toContain(credential);
  expect(demo.leftovers()).toEqual([]);
});
