import { describe, expect, it } from "vitest";
import { scene } from "../test/scene.js";

describe("a group that becomes a supergroup", () => {
  it("keeps its conversation, with ids that stay unique, across a restart", async () => {
    const { tg, seen, listen, next, send, ada } = await scene();
    const old = tg.basicGroup();
    const first = await listen({ chats: [old.chat] });
    for (const text of ["one", "two"]) await next(() => tg.say(old, { from: ada, text }));
    const moved = tg.migrate(old);
    // Telegram numbers this message 2, as it did "two".
    const { place, message } = await next(() => tg.say(moved, { from: ada, text: "three" }));
    expect([place, message.text]).toEqual([old, "three"]);
    await first.stop();

    const second = await listen({ chats: [moved.chat] });
    // Only an entry with the place's own id gives it its `schedule`.
    expect(second.settings(old)).toEqual({ id: old.chat });
    expect((await next(() => tg.say(moved, { from: ada, text: "four" }))).place).toEqual(old);
    await send(second, "to two", { place: old, replyTo: seen.received[1].message.id });
    const { id } = await send(second, "draft", { place: old, replyTo: message.id });
    expect(await send(second, "to three", { place: old, replace: id })).toEqual({
      outcome: "sent",
      id,
    });
    expect(tg.posts(moved)).toMatchObject([
      { text: "to two", replyTo: undefined },
      { text: "to three", replyTo: "2" },
    ]);
  });

  it("is followed when only the new id is listed", async () => {
    const { tg, listen, next, ada } = await scene();
    const old = tg.basicGroup();
    const moved = tg.migrate(old);
    await listen({ chats: [moved.chat] });
    expect((await next(() => tg.say(moved, { from: ada, text: "hi" }))).place).toEqual(old);
  });

  it("gets the answer when the refusal is the first news of the move", async () => {
    const { tg, seen, listen, send } = await scene();
    const old = tg.basicGroup();
    seen.setLeader(false);
    const channel = await listen({ chats: [old.chat] });
    const before = await send(channel, "before", { place: old });
    const moved = tg.migrate(old);
    await send(channel, "after", { place: old, replyTo: before.id });
    expect(tg.posts(moved)).toMatchObject([{ text: "after", replyTo: undefined }]);
    expect([...seen.notes.values()]).toEqual([moved.chat]);
    expect(await send(channel, "edit", { place: old, replace: before.id })).toMatchObject({
      outcome: "refused",
    });
  });

  it("is known to a machine that did not see the move", async () => {
    const { tg, seen, listen, next, ada, group } = await scene();
    await listen({ chats: ["-77"] });
    seen.notes.set("migrated:-77", group.chat);
    expect((await next(() => tg.say(group, { from: ada, text: "hi" }))).place).toEqual({
      chat: "-77",
    });
  });

  it("is not confirmed until the move is stored", async () => {
    const { tg, seen, listen, reported } = await scene();
    const old = tg.basicGroup();
    const { set } = seen.inbox.notes;
    seen.inbox.notes.set = () => Promise.reject(new Error("disk full"));
    await listen({ chats: [old.chat] });
    tg.migrate(old);
    await reported("telegram-notes-failed");
    expect(tg.unconfirmed()).toBe(2);
    seen.inbox.notes.set = set;
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.notes.size).toBe(1);
  });
});

describe("chats as a function", () => {
  it("lists a topic while the bot runs, with its settings and a menu", async () => {
    const { tg, seen, listen, next, ada, group } = await scene();
    const topic = tg.thread(group);
    const listed = new Set();
    const chats = ({ thread }) => listed.has(thread) && { alwaysOn: true };
    const channel = await listen({ chats, menu: "listed" });
    tg.say(topic, { from: ada, text: "early" });
    await seen.until(() => seen.unlisted[0]);
    listed.add(topic.thread);
    tg.say(group, { from: ada, text: "outside" });
    await next(() => tg.say(topic, { from: ada, text: "listed" }));
    expect(seen.texts()).toEqual(["listed"]);
    expect(channel.settings(topic)).toEqual({ id: group.chat, alwaysOn: true });
    await tg.until(() => tg.menu(group).includes("new"));
  });

  it("follows a group that moved before it was listed, across a restart", async () => {
    const { tg, listen, next, ada } = await scene();
    const old = tg.basicGroup();
    const first = await listen({ chats: () => false });
    const moved = tg.migrate(old);
    await tg.until(() => tg.unconfirmed() === 0);
    await first.stop();
    await listen({ chats: ({ chat }) => chat === old.chat });
    expect((await next(() => tg.say(moved, { from: ada, text: "hi" }))).place).toEqual(old);
  });

  it("lists nothing when it throws, and says so", async () => {
    const { tg, seen, listen, reported, ada, group } = await scene();
    await listen({ chats: () => JSON.parse("") });
    tg.say(group, { from: ada, text: "hi" });
    await reported("chats-failed");
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.received).toEqual([]);
  });
});
