import { expect, it } from "vitest";
import { isSamePlace } from "../place.js";
import type { Scene } from "./channel-scene.js";

export function receivingContract(open: () => Promise<Scene>): void {
  it("connects once, as the bot, and knows its access list", async () => {
    const { chat, seen, channel, ada, group, direct } = await open();
    expect(seen.bots).toEqual([chat.bot]);
    expect(channel.platform).toBe(chat.platform);
    expect(channel.admins).toEqual([ada.id]);
    expect(channel.settings(direct)).toEqual({ id: ada.id, alwaysOn: true });
    expect(channel.settings(chat.thread(group))).toEqual({ id: group.chat });
    expect(channel.settings(chat.group())).toBeUndefined();
  });

  it("rejects a bad token without showing it", async () => {
    const { chat, seen, another } = await open();
    const token = `${chat.token}wrong`;
    const listening = (await another(token)).listen(seen.connect, seen.report);
    await expect(listening).rejects.toThrow(/token/i);
    await expect(listening).rejects.not.toThrow(token);
    expect(JSON.stringify(seen.reports)).not.toContain(token);
  });

  it("passes on a direct message under the person's id", async () => {
    const { hear, ada, direct } = await open();
    const before = Date.now();
    const { place, message } = await hear(direct, { text: "Array<string> a_b 😀" });
    expect(place).toEqual(direct);
    expect(message).toMatchObject({ sender: ada, text: "Array<string> a_b 😀", direct: true });
    expect(message.fromBot).toBe(false);
    // A platform may count in whole seconds.
    expect(message.sentAt).toBeGreaterThan(before - 1000);
    expect(message.sentAt).toBeLessThan(Date.now() + 1000);
  });

  it("tells a mention from chatter and from lookalikes", async () => {
    const { chat, hear, placeOfQuestion, group } = await open();
    const { handle } = chat.bot;
    const { place, message } = await hear(group, { text: "hi", mention: true });
    expect(place).toEqual(placeOfQuestion(group, message.id));
    expect(message).toMatchObject({ text: `@${handle} hi`, callsBot: true, direct: false });
    for (const text of ["chatter", `@${handle}2 hi`, "@everyone hi", `me@${handle}.com`]) {
      expect((await hear(group, { text })).message).toMatchObject({ text, callsBot: false });
    }
  });

  it("quotes a reply's target, and counts only a reply to the bot as a call", async ({ skip }) => {
    const { chat, hear, send, group, hasQuotes } = await open();
    skip(!hasQuotes);
    const first = await hear(group, { from: chat.person("Bob"), text: "a claim" });
    expect((await hear(group, { replyTo: first.message.id })).message).toMatchObject({
      callsBot: false,
      quote: { name: "Bob", text: "a claim" },
    });
    await send("an answer");
    expect((await hear(group, { replyTo: chat.posts(group)[0]?.id })).message).toMatchObject({
      callsBot: true,
      quote: { text: "an answer" },
    });
  });

  it("makes each thread a place of its own", async () => {
    const { chat, hear, group } = await open();
    const thread = chat.thread(group);
    const { place, message } = await hear(thread, {});
    expect(place).toEqual(thread);
    expect(message.callsBot).toBe(false);
    expect(message.quote).toBeUndefined();
    expect((await hear(group, {})).place).toEqual(group);
  });

  it("marks other bots, and never passes on its own posts", async () => {
    const { chat, seen, hear, send, group } = await open();
    await send("mine");
    const { message } = await hear(group, { from: chat.person("Robo"), fromBot: true });
    expect(message.fromBot).toBe(true);
    expect(seen.texts()).toEqual(["hello"]);
  });

  it("names an unlisted place and passes on nothing from it", async () => {
    const { chat, seen, hear, placeOfQuestion, ada, group } = await open();
    const [other, eve] = [chat.group(), chat.person("Eve")];
    const id = chat.say(other, { from: ada, text: "secret", mention: true });
    chat.say({ chat: eve.id }, { from: eve, text: "secret" });
    await seen.until(() => seen.unlisted.length >= 2);
    await hear(group, {});
    expect(seen.unlisted).toEqual(
      expect.arrayContaining([placeOfQuestion(other, id), { chat: eve.id }]),
    );
    expect(seen.texts()).toEqual(["hello"]);
  });

  it("gives a redelivered message the same id", async () => {
    const { chat, seen, hear, group } = await open();
    const { message } = await hear(group, { text: "once" });
    chat.redeliver(group, message.id);
    await hear(group, { text: "next" });
    expect(seen.texts()).toEqual(["once", "next"]);
  });

  it("awaits each message of a conversation before it passes the next", async () => {
    const { chat, seen, ada, group } = await open();
    const texts = Array.from({ length: 12 }, (_, n) => `message ${n}`);
    // Earlier messages take longer to store, which reorders them unless the channel awaits each.
    seen.beforeReceive = ({ text }) =>
      new Promise((resolve) => setTimeout(resolve, 2 * (texts.length - texts.indexOf(text))));
    for (const text of texts) chat.say(group, { from: ada, text });
    await seen.until(() => seen.received.length === texts.length);
    expect(seen.texts()).toEqual(texts);
  });

  it("passes on what was said while it was down, in order, before what follows", async () => {
    const { chat, seen, channel, restart, hear, ada, group, direct } = await open();
    await hear(group, { text: "before" });
    await channel.stop();
    await chat.until(() => !chat.listening());
    const places = [group, chat.thread(group), direct];
    for (const text of ["one", "two"]) for (const at of places) chat.say(at, { from: ada, text });
    await restart();
    for (const at of places) chat.say(at, { from: ada, text: "three" });
    await seen.until(() => seen.received.length === 10);
    for (const at of places) {
      const here = seen.received.slice(1).filter(({ place }) => isSamePlace(place, at));
      expect(here.map(({ message }) => message.text)).toEqual(["one", "two", "three"]);
    }
  });

  it("offers a message again after a shutdown that did not store it", async () => {
    const { chat, seen, channel, restart, ada, group } = await open();
    seen.beforeReceive = () => Promise.reject(new Error("Shutting down."));
    chat.say(group, { from: ada, text: "not stored" });
    await seen.until(() => seen.offered.length > 0);
    await channel.stop();
    seen.beforeReceive = () => undefined;
    await restart();
    await seen.until(() => seen.received.length > 0);
    expect(seen.texts()).toEqual(["not stored"]);
  });

  it("receives only while it leads, and sends either way", async () => {
    const { chat, seen, send, ada, group } = await open();
    seen.setLeader(false);
    await chat.until(() => !chat.listening());
    chat.say(group, { from: ada, text: "meanwhile" });
    expect(await send("from a follower")).toMatchObject({ outcome: "sent" });
    expect(seen.texts()).toEqual([]);
    seen.setLeader(true);
    await seen.until(() => seen.received.length > 0);
    expect(seen.texts()).toEqual(["meanwhile"]);
  });

  it.each([
    ["image", "cat.jpg", "image/jpeg"],
    ["voice", "note.ogg", "audio/ogg"],
    ["file", "notes.txt", "text/plain"],
  ])("downloads an attachment of kind %s, up to a limit", async (kind, name, mimeType) => {
    const { chat, channel, hear, direct } = await open();
    const data = Uint8Array.from({ length: 3000 }, (_, n) => n % 251);
    const { message } = await hear(direct, { text: "look", files: [{ name, mimeType, data }] });
    expect(message).toMatchObject({ text: "look", attachments: [{ kind }] });
    expect(JSON.stringify(message)).not.toContain(chat.token);
    for (const attachment of message.attachments ?? []) {
      expect(Uint8Array.from(await channel.download(attachment, 3000))).toEqual(data);
      await expect(channel.download(attachment, 2999)).rejects.toThrow();
      await expect(channel.download({ ...attachment, bytes: undefined }, 2999)).rejects.toThrow();
    }
  });
}
