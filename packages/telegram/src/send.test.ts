import { Agent } from "node:http";
import { describe, expect, it, vi } from "vitest";
import { scene } from "../test/scene.js";

describe.each([
  ["its own connections", {}],
  ["the bot's fetch", { fetch }],
])("sending through %s", (_, client) => {
  it.each([
    ["no-connection", "later", 30],
    ["bad-gateway", "later", 30],
    ["silence", "unknown", 1],
  ])("during an outage with %s is %s", async (outage, outcome, timeoutSeconds) => {
    const { tg, create, newBot, send } = await scene();
    await tg.outage(outage);
    const result = await send(create({ timeoutSeconds }, newBot(client)), "hi");
    expect(result).toMatchObject({ outcome });
  });

  it("is unknown when the answer is lost on a used connection", async () => {
    const { tg, create, newBot, send } = await scene();
    const channel = create({}, newBot(client));
    expect(await send(channel, "one")).toMatchObject({ outcome: "sent" });
    tg.sabotage(() => ({ type: "lost-response" }));
    expect(await send(channel, "two")).toMatchObject({ outcome: "unknown" });
    expect(tg.posts()).toHaveLength(2);
  });
});

describe("sending", () => {
  it("is not troubled by a connection that the server has just closed", async () => {
    const { tg, create, send } = await scene();
    const channel = create();
    for (let round = 0; round < 20; round += 1) {
      expect(await send(channel, "hi")).toMatchObject({ outcome: "sent" });
      tg.dropIdleConnections();
    }
    expect(tg.posts()).toHaveLength(20);
  });

  it("is later when the TLS handshake fails", async () => {
    const { tg, create, newBot, send } = await scene();
    const bot = newBot({ apiRoot: tg.apiRoot.replace("http", "https") });
    expect(await send(create({}, bot), "hi")).toMatchObject({ outcome: "later" });
  });

  it("uses the bot's agent, and none of its plugins", async () => {
    const { tg, create, newBot, send } = await scene();
    const agent = new Agent();
    const connections = vi.spyOn(agent, "createConnection");
    const bot = newBot({ baseFetchConfig: { agent } });
    bot.api.config.use(async (call, ...rest) => (await call(...rest)) && call(...rest));
    await send(create({}, bot), "once");
    expect([tg.posts().length, connections.mock.calls.length]).toEqual([1, 1]);
  });

  it("keeps the token out of a reason", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ fetch: (url) => Promise.reject(new Error(`request to ${url} failed`)) });
    expect((await send(create({}, bot), "hi")).reason).toMatch(/\/bot\[redacted\]\/sendMessage/);
  });

  it("formats, and falls back to plain text that keeps its links", async () => {
    const { tg, create, send } = await scene();
    const markdown = "**See** [this](https://example.com/).";
    await send(create(), markdown);
    tg.refuse(({ payload }) => payload.entities && { code: 400, description: "Bad Request: no" });
    await send(create(), markdown);
    expect(tg.posts().map((post) => [post.text, tg.entities(post).length])).toEqual([
      ["See this.", 2],
      ["See this (https://example.com/).", 0],
    ]);
  });

  it("is refused for a missing chat, and for an edit of a deleted post", async () => {
    const { tg, create, send, group } = await scene();
    const channel = create();
    expect(await send(channel, "hi", { place: { chat: "-5" } })).toMatchObject({
      outcome: "refused",
    });
    const { id } = await send(channel, "draft");
    tg.remove(group, id);
    expect(await send(channel, "final", { replace: id })).toMatchObject({ outcome: "refused" });
  });
});

describe("download", () => {
  it("stops at the limit when Telegram gives no size", async () => {
    const { tg, listen, newBot, next, ada, group } = await scene();
    const sizeless = async (url, init) => {
      const response = await fetch(url, init);
      return new Response((await response.text()).replaceAll("file_size", "x"), response);
    };
    const channel = await listen({}, newBot({ fetch: sizeless }));
    const files = [{ name: "a.txt", mimeType: "text/plain", data: new Uint8Array(100) }];
    const { message } = await next(() => tg.say(group, { from: ada, text: "", files }));
    expect(await channel.download(message.attachments[0], 100)).toHaveLength(100);
    await expect(channel.download(message.attachments[0], 99)).rejects.toThrow("larger than 99");
    await expect(channel.download({ kind: "file", name: "a", ref: "gone" }, 9)).rejects.toThrow(
      "invalid file_id",
    );
  });
});
