import { expect, it, onTestFinished } from "vitest";
import { startSlack } from "./index.js";

it("refuses what Slack refuses, and pings whom Slack pings", async () => {
  const chat = await startSlack();
  onTestFinished(chat.close);
  const group = chat.group();
  async function call(method, args, token = chat.token) {
    const body = new URLSearchParams({ channel: group.chat, ...args });
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(`${chat.apiRoot}/${method}`, { method: "POST", headers, body })).json();
  }
  const { ts } = await call("chat.postMessage", { text: "<!here> @channel" });
  expect(chat.pinged(chat.posts()[0])).toEqual(["here"]);
  await call("chat.update", { ts, text: "@channel" });
  expect(chat.pinged(chat.posts()[0])).toEqual(["channel"]);

  const theirs = chat.say(group, { from: chat.person("Ada"), text: "mine" });
  const blocks = (count, text) => JSON.stringify(Array(count).fill({ type: "markdown", text }));
  for (const [error, ...request] of [
    ["invalid_auth", "auth.test", {}, "xoxb-wrong"],
    ["not_allowed_token_type", "apps.connections.open", {}],
    ["channel_not_found", "chat.postMessage", { channel: "C0NONE", text: "a" }],
    ["no_text", "chat.postMessage", { text: " " }],
    ["markdown_text_conflict", "chat.postMessage", { text: "a", markdown_text: "a" }],
    ["invalid_blocks", "chat.postMessage", { blocks: blocks(51, "a") }],
    ["msg_blocks_too_long", "chat.postMessage", { blocks: blocks(2, "a".repeat(7000)) }],
    ["invalid_metadata_schema", "chat.postMessage", { text: "a", metadata: "{}" }],
    ["msg_too_long", "chat.update", { ts, text: "a".repeat(4001) }],
    ["cant_update_message", "chat.update", { ts: theirs, text: "a" }],
    ["thread_not_found", "conversations.replies", { ts: "1.000001" }],
    ["file_not_found", "files.completeUploadExternal", { files: '[{"id":"F1"}]' }],
  ])
    expect(await call(...request)).toEqual({ ok: false, error });
});
