import { once } from "node:events";
import { createServer } from "node:http";
import { Bot as WebBot } from "grammy/web";
import { fetch as undiciFetch } from "undici";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scene } from "../../test/scene.js";

/** The header of a PNG, padded to `bytes`. */
function png(width, height, bytes = 64) {
  const data = Buffer.alloc(bytes);
  data.write("89504e470d0a1a0a0000000d49484452", "hex");
  data.writeUInt32BE(width, 16);
  data.writeUInt32BE(height, 20);
  return data;
}

const latin1 = (text) => Buffer.from(text, "latin1");
const methods = (tg) => tg.calls().map(({ method }) => method);
const sendFile = (channel, place, data, name = "a.png", more = {}) =>
  channel.send({ place, part: { text: "" }, key: "key", file: { name, data }, ...more });

describe("a file", () => {
  it.each([
    ["a PNG", png(800, 600), ["sendPhoto"]],
    ["a JPEG", latin1("\xff\xd8\xff\xe0"), ["sendPhoto"]],
    ["a WebP", latin1("RIFF\n\0\0\0WEBPVP8 "), ["sendPhoto"]],
    ["a long screenshot", png(400, 9000), ["sendPhoto", "sendDocument"]],
    ["a picture over 10 MB", png(800, 600, 11 * 1024 * 1024), ["sendDocument"]],
    ["a GIF", latin1("GIF89a"), ["sendDocument"]],
    ["text under a picture's name", latin1("a,b\r\n"), ["sendDocument"]],
  ])("that is %s takes the right calls", async (_, data, calls) => {
    const { tg, create, group } = await scene();
    await sendFile(create(), group, data, "a.png", { silent: true });
    expect(methods(tg)).toEqual(calls);
    expect(tg.posts().map((post) => [data.equals(post.file.data), post.silent])).toEqual([
      [true, true],
    ]);
  });

  it.each([
    ["grammy/web", (tg) => new WebBot(tg.token, { client: { apiRoot: tg.apiRoot } })],
    ["Node's fetch", (_, newBot) => newBot({ fetch })],
    ["undici's fetch", (_, newBot) => newBot({ fetch: undiciFetch })],
  ])("keeps any name, through %s", async (_, makeBot) => {
    const { tg, create, newBot, group } = await scene();
    const name = 'Größe; "neu"\r\n報告.csv';
    await sendFile(create({}, makeBot(tg, newBot)), group, latin1("a"), `${name}\\`);
    expect(tg.posts()).toMatchObject([{ file: { name: `${name}_`, data: Uint8Array.of(97) } }]);
  });

  it("may be as large as the channel says, and not empty", async () => {
    const { create, group } = await scene();
    const channel = create();
    const largest = new Uint8Array(channel.maxFileBytes);
    expect(await sendFile(channel, group, largest)).toMatchObject({ outcome: "sent" });
    expect(await sendFile(channel, group, new Uint8Array())).toMatchObject({ outcome: "refused" });
  });

  it("is refused when a proxy finds it too large", async () => {
    const { create, newBot, group } = await scene();
    const proxy = createServer((_, response) => response.writeHead(413).end("<html>"));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const channel = create({}, newBot({ apiRoot: `http://127.0.0.1:${proxy.address().port}` }));
    expect(await sendFile(channel, group, latin1("a"))).toMatchObject({ outcome: "refused" });
  });

  it("follows a group that has moved, and stays a photo", async () => {
    const { tg, create } = await scene();
    const old = tg.basicGroup();
    const moved = tg.migrate(old);
    await sendFile(create({ chats: [old.chat] }), old, png(1, 1));
    expect([methods(tg), tg.posts(moved).length]).toEqual([["sendPhoto", "sendPhoto"], 1]);
  });
});

describe("removing a post", () => {
  it("waits out a rate limit, and is refused after 48 hours", async () => {
    const { tg, create, send, group } = await scene();
    const channel = create();
    const { id } = await send(channel, "Working…");
    tg.refuse(() => ({ code: 429, description: "Too Many Requests", retryAfter: 3 }));
    expect(await channel.remove(group, id)).toMatchObject({ outcome: "later", waitMs: 3000 });
    tg.refuse(undefined);
    vi.setSystemTime(Date.now() + 48 * 3_600_000);
    onTestFinished(() => vi.useRealTimers());
    expect(await channel.remove(group, id)).toMatchObject({ outcome: "refused" });
  });

  it("spares the supergroup's message of the same number", async () => {
    const { tg, create, send } = await scene();
    const place = tg.basicGroup();
    const channel = create({ chats: [place.chat] });
    await send(channel, "first", { place });
    const { id } = await send(channel, "second", { place });
    const moved = tg.migrate(place);
    await send(channel, "after", { place });
    expect(await channel.remove(place, id)).toMatchObject({ outcome: "refused" });
    expect(tg.posts(moved)).toMatchObject([{ id }]);
  });
});
