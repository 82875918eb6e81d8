import { once } from "node:events";
import { Agent } from "node:http";
import { createServer } from "node:net";
import { Bot as WebBot } from "grammy/web";
import { ProxyAgent, fetch as undiciFetch } from "undici";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { freePort, scene } from "../test/scene.js";

/** A server that does `onData` to whoever writes to it. Resolves to its host and port. */
async function serve(onData) {
  const server = createServer((socket) =>
    socket.on("error", () => {}).once("data", () => onData(socket)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

const breakOff = (socket) => socket.end('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"ok":');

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

  it("is unknown, without waiting for the timeout, when the answer breaks off", async () => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ ...client, apiRoot: `http://${await serve(breakOff)}` });
    expect(await send(create({ timeoutSeconds: 3600 }, bot), "hi")).toMatchObject({
      outcome: "unknown",
    });
  });

  it.each([
    ["is cut", (socket) => socket.destroy()],
    ["times out", () => {}],
  ])("is later when the TLS handshake %s", async (_, onData) => {
    const { create, newBot, send } = await scene();
    const bot = newBot({ ...client, apiRoot: `https://${await serve(onData)}` });
    expect(await send(create({ timeoutSeconds: 0.2 }, bot), "hi")).toMatchObject({
      outcome: "later",
    });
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
    ["is silent", () => serve(() => {})],
    ["refuses", () => serve((socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"))],
  ])("is later through a proxy that %s", async (_, start) => {
    const { create, newBot, send } = await scene();
    const dispatcher = new ProxyAgent(`http://${await start()}`);
    onTestFinished(() => dispatcher.destroy());
    const bot = newBot({ fetch: undiciFetch, baseFetchConfig: { dispatcher } });
    expect(await send(create({ timeoutSeconds: 0.2 }, bot), "hi")).toMatchObject({
      outcome: "later",
    });
  });

  it("is unknown when a fetch that cannot be watched fails", async () => {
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

describe("download", () => {
  async function withFile(client) {
    const all = await scene();
    const { tg, listen, newBot, next, ada, group } = all;
    const channel = await listen({}, newBot(client));
    const files = [{ name: "a.txt", mimeType: "text/plain", data: new Uint8Array(9) }];
    const { message } = await next(() => tg.say(group, { from: ada, text: "", files }));
    return { tg, download: (signal) => channel.download(message.attachments[0], 9, signal) };
  }

  it.each([
    ["getFile", { code: 429, retryAfter: 3 }, { kind: "passing", waitMs: 3000 }],
    ["getFile", { code: 500 }, { kind: "passing" }],
    [
      "getFile",
      { code: 400, description: "the file is temporarily unavailable" },
      { kind: "passing" },
    ],
    ["getFile", { code: 400, description: "file is too big" }, { kind: "permanent" }],
    ["file", { code: 429, retryAfter: 2 }, { kind: "passing", waitMs: 2000 }],
    ["file", { code: 503 }, { kind: "passing" }],
    ["file", { code: 404 }, { kind: "permanent" }],
  ])("takes %s refused with %j for %j", async (method, refusal, fault) => {
    const { tg, download } = await withFile();
    tg.refuse((call) => call.method === method && { description: "No", ...refusal });
    await expect(download()).rejects.toMatchObject(fault);
    tg.refuse(undefined);
    expect(await download()).toHaveLength(9);
  });

  it.each(["no-connection", "bad-gateway"])("takes %s for a passing fault", async (outage) => {
    const { tg, download } = await withFile();
    await tg.outage(outage);
    await expect(download()).rejects.toMatchObject({ kind: "passing" });
  });

  it("takes a file that breaks off for a passing fault", async () => {
    const { tg, create, newBot, ada, group } = await scene();
    tg.say(group, {
      from: ada,
      text: "",
      files: [{ name: "a", mimeType: "a/b", data: new Uint8Array(99) }],
    });
    const buildUrl = (_, token, method) => `${tg.apiRoot}/bot${token}/${method}`;
    const channel = create({}, newBot({ apiRoot: `http://${await serve(breakOff)}`, buildUrl }));
    await expect(
      channel.download({ kind: "file", name: "a", ref: "file1" }, 99),
    ).rejects.toMatchObject({ kind: "passing" });
  });

  it("ends on its signal", async () => {
    const { tg, download } = await withFile();
    const caller = new AbortController();
    tg.refuse(({ method }) => void (method === "file" && caller.abort()));
    await expect(download(caller.signal)).rejects.toThrow("cancelled");
  });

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
