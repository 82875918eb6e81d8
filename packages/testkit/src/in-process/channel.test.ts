import { expect, test, vi } from "vitest";
import { memoryChannel } from "./channel.js";

const place = { chat: "ada" };
const delivery = (text, more) => ({ place, part: { text }, key: text, ...more });

async function listen(channel, overrides) {
  const press = vi.fn(async () => ({ accepted: true, text: "Done." }));
  const inbox = { receive: vi.fn(), edited: vi.fn(), deleted: vi.fn(), press, ...overrides };
  await channel.listen(async () => inbox, vi.fn());
  return inbox;
}

test("what a closing bot rejects, and what is said while none listens, reaches the next in order", async () => {
  const channel = memoryChannel();
  await listen(channel, { receive: () => channel.stop().then(() => Promise.reject(new Error())) });
  const said = [channel.say("one"), channel.say("two")];
  await new Promise(setImmediate);
  const { receive } = await listen(channel);
  await Promise.all(said);
  expect(receive.mock.calls.map(([, { text }]) => text)).toEqual(["one", "two"]);
});

test("people say, attach, edit, delete and press", async () => {
  const channel = memoryChannel();
  const inbox = await listen(channel);
  const files = [{ name: "a.png", mimeType: "image/png", data: Uint8Array.of(1, 2) }];
  const id = await channel.say("at 5", { chat: "team", thread: "t", files });
  const [where, message] = inbox.receive.mock.calls[0];
  expect(where).toEqual({ chat: "team", thread: "t" });
  expect(message).toMatchObject({
    direct: false,
    callsBot: true,
    attachments: [{ kind: "image" }],
  });
  expect(await channel.download(message.attachments[0], 2)).toEqual(files[0].data);
  await expect(channel.download(message.attachments[0], 1)).rejects.toThrow("over 1 bytes");

  await channel.edit(id, "at 7");
  expect(inbox.edited).toHaveBeenCalledWith(
    where,
    { ...message, text: "at 7" },
    expect.any(Number),
  );
  await channel.delete(id);
  expect(inbox.deleted).toHaveBeenCalledWith(where, [id]);

  await channel.send(delivery("Sure?", { buttons: [{ label: "Yes", value: "tk:yes" }] }));
  expect(await channel.press(channel.posts(place)[0], "Yes")).toBe("Done.");
  expect(inbox.press).toHaveBeenCalledWith(place, { id: "ada", name: "Ada" }, "tk:yes");
  expect(channel.posts(where)).toEqual([]);
});

test.each([false, true])(
  "a send can arrive without an answer (idempotent: %s)",
  async (idempotent) => {
    const channel = memoryChannel({ idempotent });
    channel.onSend((_, post) => post() && { outcome: "unknown", reason: "cut" });
    expect((await channel.send(delivery("Hi"))).outcome).toBe("unknown");
    channel.onSend(undefined);
    const { id } = await channel.send(delivery("Hi"));
    await channel.send(delivery("Hello", { replace: id }));
    expect(channel.posts()).toHaveLength(idempotent ? 1 : 2);
    expect(channel.posts().at(-1)).toMatchObject({ text: "Hello", earlier: ["Hi"] });
  },
);

test("a post shows its file, can be replied to, and takes a late press after it is removed", async () => {
  const channel = memoryChannel({ maxFileBytes: 2 });
  const inbox = await listen(channel);
  const file = { name: "a.csv", data: Uint8Array.of(1, 2) };
  const [where, buttons] = [{ chat: "team", thread: "t" }, [{ label: "Yes", value: "tk:yes" }]];
  const { id } = await channel.send(delivery("", { place: where, file, silent: true, buttons }));
  const large = { ...file, data: new Uint8Array(3) };
  expect((await channel.send(delivery("", { file: large }))).outcome).toBe("refused");
  expect(channel.posts()).toMatchObject([{ file, silent: true }]);

  const [post] = channel.posts();
  await channel.say("Thanks", { replyTo: post });
  expect(inbox.receive.mock.calls).toMatchObject([
    [where, { callsBot: true, quote: { id, sender: "bot" } }],
  ]);
  await channel.remove(where, id);
  expect(channel.posts()).toEqual([]);
  expect(await channel.press(post, "Yes")).toBe("Done.");
});

test("a message from an unlisted chat is offered, until the chat is allowed or listed", async () => {
  const channel = memoryChannel({ chats: [] });
  const allowed = new Set();
  const offer = async ({ chat }, { text }) => text === "/allow" && Boolean(allowed.add(chat));
  const inbox = await listen(channel, { offer, allowed: () => allowed, unlisted: vi.fn() });
  await channel.say("one");
  await channel.say("/allow");
  channel.setAccess({ chats: ["team"], blocked: ["eve"] });
  await channel.say("two");
  await channel.say("three", { chat: "team" });
  expect(inbox.unlisted.mock.calls).toEqual([[place]]);
  expect(inbox.receive.mock.calls.map(([, { text }]) => text)).toEqual(["two", "three"]);
  expect(channel).toMatchObject({ chats: [{ id: "team" }], blocked: ["eve"] });
});
