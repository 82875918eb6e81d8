import { expect, onTestFinished, test } from "vitest";
import { startModel } from "./index.js";

const user = (content) => ({ role: "user", content });
const call = { role: "assistant", content: [{ type: "tool_use", id: "t", name: "x", input: {} }] };
const result = { type: "tool_result", tool_use_id: "t", content: "done" };

async function start(script?, options?) {
  const model = await startModel(script, options);
  onTestFinished(model.close);
  const post = (body, key = model.apiKey) =>
    fetch(`${model.url}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": key, "anthropic-version": "2023-06-01" },
      body:
        typeof body === "string" ? body : JSON.stringify({ model: "m", max_tokens: 1, ...body }),
    });
  return { model, post };
}

test("it refuses what the API refuses, before the script sees it", async () => {
  const { model, post } = await start();
  const bodies = [
    "{",
    { messages: [] },
    { messages: [user("hi")], max_tokens: 0 },
    { messages: [user([])] },
    { messages: [user([{ type: "text", text: " " }])] },
    { messages: [user([{ type: "image", source: { media_type: "image/bmp", data: "x" } }])] },
    { messages: [user("hi"), call, user("unanswered")] },
    { messages: [user([result])] },
  ];
  for (const body of bodies) expect((await post(body)).status, JSON.stringify(body)).toBe(400);
  expect((await post({ messages: [user("hi")] }, "other")).status).toBe(401);
  expect(model.refusals).toHaveLength(bodies.length + 1);
  expect(model.requests).toEqual([]);
  model.accept("other");
  expect((await post({ messages: [user("hi")] }, "other")).status).toBe(200);
});

test("the script sees what is new since the last answer", async () => {
  const { model, post } = await start(({ input, toolResults }) => `${toolResults}/${input}`, {
    keepRequests: false,
  });
  const latest = user([result, { type: "text", text: "new" }]);
  const messages = [user("old"), call, latest, { role: "system", content: "the date" }];
  expect(await (await post({ messages })).json()).toMatchObject({
    content: [{ type: "text", text: "done/new" }],
  });
  expect(model.requests).toEqual([]);
});
