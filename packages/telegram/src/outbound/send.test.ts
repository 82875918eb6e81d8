import { Agent } from "node:http";
import { Bot as WebBot } from "grammy/web";
import { ProxyAgent, fetch as undiciFetch } from "undici";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { breakOff, freePort, scene, serve } from "../../test/scene.js";

describe.each([
  ["its own connections", {}],
  ["the bot's fetch", { fetch }],
])("sending through %s", (_, client) => {
  it.each([
    ["no-connection", { outcome: "later" }, 30],
    ["bad-gateway", { outcome: "unknown", serverError: true }, 30],
    ["silence", { outcome: "unknown" }, 1],
  ])(
    "in an outage with %s is %j, and then later until it ends",
    async (outage, first, timeoutSeconds) => {
      const { tg, create, newBot, send } = await scene();
      const channel = create({ timeoutSeconds }, newBot(client));
      await tg.outage(outage);
      expect(await send(channel, "hi")).toMatchObject(first);
      expect(await send(channel, "hi")).toMatchObject({ outcome: "later" });
      await tg.outage(undefined);
      expect(await send(channel, "hi")).toMatchObject({ outcome: "sent" });
      expect(tg.posts()).toHaveLength(1);
    },
  );

  it("is unknown when the answer is lost on a used connection", async () => {
    const { tg, create, newBot, send } = await scene();
    const channel = create({}, newBot(client));
    expect(await send(channel, "one")).toMatchObject({ outcome: "sent" });
    tg.sabotage(() => ({ type: "lost-response" }));
    expect(await send(channel, "two")).toMatchObject({ outcome: "unknown" });
    expect(tg.posts()).toHaveLength(2);
  });

  it("is unknown when the answer breaks off", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ ...client, apiRoot: `http://${await serve(breakOff)}` });
    expect(await send(create({ timeoutSeconds: 0.5 }, bot), "hi")).toMatchObject({
      outcome: "unknown",
    });
  });

  it("is later when the TLS handshake is cut", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({
      ...client,
      apiRoot: `https://${await serve((socket) => socket.destroy())}`,
    });
    expect(await send(create({}, bot), "hi")).toMatchObject({ outcome: "later" });
  });

  it("is unknown only once while the TLS handshake times out", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ ...client, apiRoot: `https://${await serve(() => {})}` });
    const channel = create({ timeoutSeconds: 0.2 }, bot);
    const outcomes = [await send(channel, "hi"), await send(channel, "hi")];
    expect(outcomes).toMatchObject([{ outcome: "unknown" }, { outcome: "later" }]);
  });

  it("ends on its signal, as later before the request left and as unknown after", async () => {
    const { tg, create, newBot, send } = await scene();
    const channel = create({}, newBot(client));
    expect(await send(channel, "hi", { signal: AbortSignal.abort() })).toMatchObject({
      outcome: "later",
    });
    expect(tg.calls()).toEqual([]);
    const caller = new AbortController();
    tg.sabotage(() => new Promise(() => caller.abort()));
    expect(await send(channel, "hi", { signal: caller.signal })).toMatchObject({
      outcome: "unknown",
    });
  });
});

describe("sending", () => {
  it.each([
    ["is down", async () => `127.0.0.1:${await freePort()}`],
    ["refuses", () => serve((socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"))],
  ])("is later through a proxy that %s", async (_, start) => {
    const { create, newBot, send } = await scene();
    const dispatcher = new ProxyAgent(`http://${await start()}`);
    onTestFinished(() => dispatcher.destroy());
    const bot = newBot({ fetch: undiciFetch, baseFetchConfig: { dispatcher } });
    expect(await send(create({}, bot), "hi")).toMatchObject({
      outcome: "later",
    });
  });

  it("is unknown when a fetch fails without saying how", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ fetch: () => Promise.reject(new Error("lost")) });
    expect(await send(create({}, bot), "hi")).toMatchObject({ outcome: "unknown" });
  });

  it("keeps one connection alive, also for a bot of grammy/web", async () => {
    const { tg, create, send } = await scene();
    const connections = vi.spyOn(Agent.prototype, "createConnection");
    onTestFinished(() => connections.mockRestore());
    const channel = create({}, new WebBot(tg.token, { client: { apiRoot: tg.apiRoot } }));
    for (const text of ["one", "two", "three"]) await send(channel, text);
    expect([tg.posts().length, connections.mock.calls.length]).toEqual([3, 1]);
  });

  it("leaves the formatting out when asked to", async () => {
    const { tg, create, send } = await scene();
    await send(create(), "**See** [this](https://example.com/).", { plain: true });
    const [post] = tg.posts();
    expect([post.text, tg.entities(post)]).toEqual(["See this (https://example.com/).", []]);
  });

  it("lets links unfold only where the chat's settings ask", async () => {
    const { tg, create, send, ada, group } = await scene();
    const channel = create({ chats: [{ id: ada.id, linkPreviews: true }, group.chat] });
    await send(channel, "https://example.com/");
    await send(channel, "https://example.com/", { place: { chat: ada.id } });
    const disabled = tg.calls().map(({ payload }) => payload.link_preview_options.is_disabled);
    expect(disabled).toEqual([true, false]);
  });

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

describe("a topic that is gone", () => {
  it.each([
    ["text", {}],
    ["a photo", { file: { name: "a.jpg", data: Buffer.from("ffd8ffe0", "hex") } }],
  ])("refuses %s in one call, and says so", async (_, delivery) => {
    const { tg, create, send, group } = await scene();
    const place = tg.thread(group);
    tg.deleteThread(place);
    const outcome = await send(create(), "**hi**", { place, ...delivery });
    expect(outcome).toMatchObject({ outcome: "refused", threadGone: true });
    expect(tg.calls()).toHaveLength(1);
  });

  it.each([
    ["TOPIC_DELETED", true],
    ["TOPIC_CLOSED", true],
    ["chat not found", undefined],
  ])("after %s is %s", async (description, threadGone) => {
    const { tg, create, send, group } = await scene();
    tg.refuse(() => ({ code: 400, description: `Bad Request: ${description}` }));
    const outcome = await send(create(), "hi", { place: tg.thread(group) });
    expect([outcome.outcome, outcome.threadGone]).toEqual(["refused", threadGone]);
  });
});

describe("pacing", () => {
  it("keeps a share of a group's limit for answers, over all of its topics", async () => {
    const { tg, create, send, ada, group } = await scene();
    const channel = create();
    const status = async (place) =>
      (await send(channel, "Working", { place, temporary: true })).outcome;
    for (let post = 0; post < 20; post += 1) await status(tg.thread(group));
    expect(tg.posts()).toHaveLength(12);
    expect([await status(group), await status({ chat: ada.id })]).toEqual(["later", "sent"]);
    expect(await send(channel, "The answer")).toMatchObject({ outcome: "sent" });
    expect([channel.editIntervalMs(true), channel.editIntervalMs(false)]).toEqual([1200, 5000]);
  });
});
