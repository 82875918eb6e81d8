import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { startDiscord } from "@turnkeeper/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { gate, newClient, setScene } from "../../test/scene.js";

const longAgo = () => Date.now() - 10 * 60_000;

it("pings nobody, not even the person it answers", async () => {
  const { chat, start, say, send, ada, group } = await setScene();
  const role = chat.role("Staff");
  const text = `@everyone <@${ada.id}> <@&${role}>`;
  const replyTo = say("hi");
  await send(await start(), text, { replyTo });
  const body = { content: text, message_reference: { message_id: replyTo } };
  await newClient(chat)
    .rest.setToken(chat.token)
    .post(`/channels/${group.chat}/messages`, { body });
  expect(chat.posts().map(chat.pinged)).toEqual([[], [ada.id, role, "everyone", ada.id]]);
});

it("posts to a person who has not written yet", async () => {
  const { chat, seen, start, send, direct } = await setScene();
  seen.setLeader(false);
  await send(await start(), "a reminder", { place: direct });
  expect(chat.posts(direct)).toMatchObject([{ text: "a reminder" }]);
});

it("answers without a reference where it may not read history", async () => {
  const { chat, start, say, send, group } = await setScene();
  chat.deny(group, ["history"]);
  await send(await start(), "answer", { replyTo: say("hi"), firstTriedAt: longAgo() });
  expect(chat.posts()).toMatchObject([{ text: "answer", replyTo: undefined }]);
});

it("finds a post in history once its nonce has expired", async () => {
  const { chat, start, say, send, posted } = await setScene();
  const first = await start();
  for (let n = 0; n < 120; n += 1) say("chatter");
  chat.sabotage(() => ({ type: "lost-response" }));
  await send(first, "answer");
  chat.sabotage(undefined);
  await send(first, "sent meanwhile");
  await first.stop();
  chat.expireNonces();
  const outcome = await send(await start(), "answer", { firstTriedAt: longAgo() });
  expect(outcome).toEqual({ outcome: "sent", id: chat.posts()[0]?.id });
  expect(posted()).toEqual(["answer", "sent meanwhile"]);
});

it.each([1, 40])("does not take %i earlier posts of the same words for this one", async (count) => {
  const { chat, start, say, send } = await setScene();
  const first = await start();
  say("Yes.");
  for (let n = 0; n < count; n += 1) await send(first, "Yes.", { key: `earlier-${n}` });
  await first.stop();
  const second = await start();
  const retry = async () => {
    chat.expireNonces();
    return send(second, "Yes.", { key: "now", firstTriedAt: longAgo() });
  };
  expect(await retry()).toEqual({ outcome: "sent", id: chat.posts()[count]?.id });
  expect(await retry()).toEqual({ outcome: "sent", id: chat.posts()[count]?.id });
  expect(chat.posts()).toHaveLength(count + 1);
});

it("posts nothing while the history cannot be looked at", async () => {
  const { chat, start, send, posted } = await setScene();
  const channel = await start();
  chat.intercept((request) => (/^GET .*messages$/.test(request) ? 502 : undefined));
  expect(await send(channel, "a", { firstTriedAt: longAgo() })).toMatchObject({ outcome: "later" });
  expect(posted()).toEqual([]);
});

it("refuses an edit of a message that is gone", async () => {
  const { chat, start, send, posted, group } = await setScene();
  const channel = await start();
  await send(channel, "draft");
  const replace = String(chat.posts()[0]?.id);
  chat.remove(group, replace);
  expect(await send(channel, "final", { replace })).toMatchObject({ outcome: "refused" });
  expect(posted()).toEqual([]);
});

it("neither sleeps on an empty bucket nor tries it", async () => {
  const { chat, start, send } = await setScene({ postLimit: { posts: 1, seconds: 600 } });
  const channel = await start();
  let attempts = 0;
  chat.sabotage(() => void attempts++);
  await send(channel, "one");
  const outcome = await send(channel, "two");
  expect(outcome).toMatchObject({ outcome: "later", waitMs: expect.closeTo(600_000, -5.5) });
  expect(attempts).toBe(1);
});

it("tells a timeout from a connection that was never made", async () => {
  const { chat, create, send } = await setScene();
  const channel = create({}, newClient(chat, { rest: { api: chat.apiRoot, timeout: 1000 } }));
  chat.sabotage(() => new Promise(() => undefined));
  expect(await send(channel, "slow")).toMatchObject({ outcome: "unknown" });

  const gone = await startDiscord();
  await gone.close();
  const cutOff = create({}, newClient(gone));
  const place = { chat: "1", thread: "2" };
  expect(await send(cutOff, "nowhere", { place })).toMatchObject({ outcome: "later" });
});

it("knows that a post has not left when a proxy refuses the tunnel", async () => {
  const { chat, create, send, group } = await setScene();
  const proxy = createServer().on("connect", (_, socket) => socket.end("HTTP/1.1 407 No\r\n\r\n"));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { port } = proxy.address() as { port: number };
  const undici = createRequire(createRequire(import.meta.url).resolve("discord.js"))("undici");
  const client = newClient(chat);
  const channel = create({}, client);
  client.rest.setAgent(new undici.ProxyAgent(`http://127.0.0.1:${port}`));
  expect(await send(channel, "hi", { place: chat.thread(group) })).toMatchObject({
    outcome: "later",
    reason: expect.stringContaining("407"),
  });
});

it("refuses with a remedy", async () => {
  const { chat, start, send, direct } = await setScene();
  const channel = await start();
  chat.deny(direct, ["send"]);
  const to = (id: string) => send(channel, "hi", { place: { chat: id } });
  const refused = (reason: RegExp) => ({
    outcome: "refused",
    reason: expect.stringMatching(reason),
  });
  expect(await to(direct.chat)).toEqual(refused(/share a server/));
  expect(await to("123")).toEqual(refused(/neither a channel's nor a person's/));
  expect(await to("../users")).toEqual(refused(/all digits/));
});

it("keeps the token out of an outcome", async () => {
  const { chat, create, send } = await setScene();
  const makeRequest = () => Promise.reject(new Error(`proxy dislikes Bot ${chat.token}`));
  const channel = create({}, newClient(chat, { rest: { api: chat.apiRoot, makeRequest } }));
  expect(JSON.stringify(await send(channel, "hi"))).toContain("proxy dislikes Bot [redacted]");
});

it.each([
  ["# Title\n**a *b*** ~~c~~", "Title\na b c"],
  ["**[the *page*](https://example.com/a)**", "the page (https://example.com/a)"],
  ["**https://example.com/~a*b**", "https://example.com/~a*b"],
  ["*see* `**a**` and 2*3", "see `**a**` and 2\\*3"],
  ["```sh\n# all\nls **/*\n```", "```sh\n# all\nls **/*\n```"],
  ["count(*) is ~~5", "count(*) is ~~5"],
])("sends %j plain as %j", async (markdown, text) => {
  const { create, group, posted } = await setScene();
  const channel = create();
  await channel.send({ place: group, part: channel.render(markdown)[0], key: "a", plain: true });
  expect(posted()).toEqual([text]);
});

it.each([true, false])("finds a lost post in the other form, plain first: %s", async (plain) => {
  const { chat, start, send } = await setScene();
  const channel = await start();
  chat.sabotage(() => ({ type: "lost-response" }));
  await send(channel, "**hi**", { plain });
  chat.sabotage(() => ({ type: "forbidden" }));
  const retry = await send(channel, "**hi**", { plain: !plain, firstTriedAt: longAgo() });
  expect(retry).toEqual({ outcome: "sent", id: chat.posts()[0].id });
});

it("suppresses link previews in posts and edits, unless the chat asks for them", async () => {
  const { chat, start, send, group, direct } = await setScene();
  const channel = await start({ chats: [group.chat, { id: direct.chat, linkPreviews: true }] });
  for (const place of [group, direct]) await send(channel, "https://a.example", { place });
  expect(chat.posts().map(chat.showsPreviews)).toEqual([false, true]);
  for (const { place, id } of chat.posts())
    await send(channel, "https://b.example", { place, replace: id });
  expect(chat.posts().map(chat.showsPreviews)).toEqual([false, true]);
});

it.each([
  [500, "later", "Discord answered 500 (Internal Server Error)."],
  [408, "later", "Discord answered 408 (Failed)."],
  [404, "refused", "Discord answered 404 (Failed)."],
  [429, "later", "Discord's rate limit for this request is used up."],
])("makes one attempt at a %i, and names the status once", async (status, outcome, reason) => {
  const { chat, create, send } = await setScene();
  const channel = create();
  let attempts = 0;
  chat.intercept((request) => (request.startsWith("POST") && ++attempts ? status : undefined));
  expect(await send(channel, "hi")).toMatchObject({ outcome, reason });
  expect(attempts).toBe(1);
});

it("sends again after a 401", async () => {
  const { chat, create, send } = await setScene();
  const channel = create();
  chat.intercept(() => 401);
  expect(await send(channel, "hi")).toMatchObject({ outcome: "later" });
  chat.intercept(undefined);
  expect(await send(channel, "hi")).toMatchObject({ outcome: "sent" });
});

it("gives up at a signal, and knows whether the post had left", async () => {
  const { chat, create, send, group } = await setScene();
  const channel = create();
  await send(channel, "first");
  const [arrived, stop] = [gate(), new AbortController()];
  const { signal } = stop;
  chat.sabotage(() => new Promise(arrived.open));
  const left = send(channel, "left", { signal });
  await arrived.opened;
  const queued = send(channel, "queued", { signal });
  await new Promise(setImmediate);
  stop.abort();
  expect([await left, await queued, await send(channel, "late", { signal })]).toMatchObject([
    { outcome: "unknown" },
    // discord.js does not tell whether an aborted request was still in its queue.
    { outcome: "unknown" },
    { outcome: "later" },
  ]);
  await expect(channel.typing(group, signal)).rejects.toThrow(/abort/);
  expect(chat.typings(group)).toBe(0);
  chat.sabotage(undefined);
  expect(await send(channel, "next")).toMatchObject({ outcome: "sent" });
});

it("sends a file once, by its nonce or else by history, and tells it from other files", async () => {
  const { chat, start, send } = await setScene();
  const channel = await start();
  const file = (size: number) => ({
    key: `file ${size}`,
    file: { name: "a.bin", data: new Uint8Array(size) },
  });
  const late = { firstTriedAt: Date.now() - 120_000 };
  chat.sabotage(() => ({ type: "lost-response" }));
  for (const size of [1, 2, 2])
    expect(await send(channel, "", file(size))).toMatchObject({ outcome: "unknown" });
  chat.sabotage(undefined);
  chat.expireNonces();
  expect(await send(channel, "", { ...file(2), ...late })).toEqual({
    outcome: "sent",
    id: chat.posts()[1]?.id,
  });
  await send(channel, "", { ...file(3), ...late });
  expect(chat.posts().map((post) => post.file?.data.length)).toEqual([1, 2, 3]);
});

it("refuses a file with a remedy", async () => {
  const { chat, start, send, group } = await setScene();
  const channel = await start();
  const sized = (size: number) =>
    send(channel, "", { file: { name: "a.bin", data: new Uint8Array(size) } });
  const refused = (reason: RegExp) => ({
    outcome: "refused",
    reason: expect.stringMatching(reason),
  });
  expect(await sized(Number(channel.maxFileBytes))).toMatchObject({ outcome: "sent" });
  expect(await sized(Number(channel.maxFileBytes) + 1)).toEqual(refused(/larger than/));
  chat.deny(group, ["files"]);
  expect(await sized(1)).toEqual(refused(/Attach Files/));
});

it("removes a post's buttons with an edit that has none", async () => {
  const { chat, create, send } = await setScene();
  const channel = create();
  const { id } = await send(channel, "Allow?", { buttons: [{ label: "Yes", value: "tk:1" }] });
  expect(chat.posts()).toMatchObject([{ buttons: ["Yes"] }]);
  await send(channel, "Allowed by Ada.", { replace: id });
  expect(chat.posts()).toMatchObject([{ text: "Allowed by Ada.", buttons: [] }]);
});

it("says that a thread is gone only where its channel may see the reply instead", async () => {
  const { chat, start, say, heard, send, group } = await setScene();
  const [open, secret] = [chat.thread(group), chat.thread(group, { isPrivate: true })];
  const listedAlone = chat.thread(chat.group());
  const channel = await start({ chats: [group.chat, listedAlone.thread] });
  const outcomes = [];
  for (const place of [open, secret, listedAlone]) {
    await heard(say("remind me", place));
    chat.deleteThread(place);
    const { outcome, threadGone } = await send(channel, "Reminder.", { place });
    outcomes.push([outcome, threadGone]);
  }
  expect(outcomes).toEqual([
    ["refused", true],
    ["refused", undefined],
    ["refused", undefined],
  ]);
});

it("keeps a channel's rate limit for answers, and counts each thread apart", async () => {
  const { chat, create, send, group } = await setScene();
  const channel = create();
  const outcomeOf = async (text, delivery) => (await send(channel, text, delivery)).outcome;
  vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => void vi.restoreAllMocks());
  for (const text of ["a", "b", "c"]) await send(channel, text, { temporary: true });
  expect(await outcomeOf("status", { temporary: true })).toBe("later");
  expect(await outcomeOf("status", { temporary: true, place: chat.thread(group) })).toBe("sent");
  expect(await outcomeOf("answer")).toBe("sent");
});

it("names the status once, however a proxy words it", async () => {
  const { chat, create, send } = await setScene();
  const makeRequest = async () => new Response("", { status: 502, statusText: "502 Bad Gateway" });
  const channel = create({}, newClient(chat, { rest: { api: chat.apiRoot, makeRequest } }));
  expect((await send(channel, "hi")).reason).toBe("Discord answered 502 (Bad Gateway).");
});

it("gives up on an answer whose body never ends", async () => {
  const { chat, create, send } = await setScene();
  const server = createServer((_, response) => void response.writeHead(200).write("{"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const api = `http://127.0.0.1:${server.address().port}`;
  const channel = create({}, newClient(chat, { rest: { api, timeout: 300 } }));
  const place = { chat: "1", thread: "2" };
  expect(await send(channel, "hi", { place })).toMatchObject({ outcome: "unknown" });
});
