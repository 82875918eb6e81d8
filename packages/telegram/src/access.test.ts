import { describe, expect, it } from "vitest";
import { scene } from "../test/scene.js";

describe("a message from a chat that is not listed", () => {
  it("goes on to the bot's handlers unless the inbox takes it", async () => {
    const { tg, seen, listen, newBot } = await scene();
    const [bot, eve, left] = [newBot(), tg.person("Eve"), []];
    seen.takesOffer = ({ text }) => text === "K7-Q2" && Boolean(seen.allowed.add(eve.id));
    seen.setLeader(false);
    await listen({ menu: "listed" }, bot);
    bot.on("message", ({ message }) => void left.push(message.text));
    seen.setLeader(true);
    const others = ["/start", "/start@other_bot K7-Q2", "/start@Turnkeeper_bot wrong"];
    for (const text of [...others, "/start K7-Q2"]) tg.say({ chat: eve.id }, { from: eve, text });
    await tg.until(() => tg.unconfirmed() === 0 && tg.menu({ chat: eve.id }).includes("new"));
    expect(left).toEqual(others);
    expect(seen.offers.slice(2).map(({ message }) => message.text)).toEqual(["wrong", "K7-Q2"]);
    expect(seen.received).toEqual([]);
  });

  it("is not confirmed while the inbox rejects it", async () => {
    const { tg, seen, listen, ada } = await scene();
    seen.takesOffer = () => seen.offers.length > 1 || Promise.reject(new Error("Shutting down."));
    await listen();
    tg.say(tg.group(), { from: ada, text: "/allow" });
    await tg.until(() => tg.unconfirmed() === 0);
    expect([seen.offers.length, seen.unlisted]).toEqual([2, []]);
  });
});

describe("a group that becomes a supergroup", () => {
  it.each([
    ["from the chat", (chat, seen) => seen.allowed.add(chat)],
    ["by new lists", (chat, _, channel) => channel.setAccess({ chats: [chat] })],
    ["by a new function", (_, __, channel) => channel.setAccess({ chats: () => true })],
  ])("keeps its conversation if it was listed %s", async (_, list) => {
    const { tg, seen, listen, next, ada } = await scene();
    const old = tg.basicGroup();
    list(old.chat, seen, await listen());
    const moved = tg.migrate(old);
    expect((await next(() => tg.say(moved, { from: ada, text: "hi" }))).place).toEqual(old);
    expect([...seen.notes.values()]).toEqual([moved.chat]);
  });

  it("before it is listed is offered under the id that a restart still knows", async () => {
    const { tg, seen, listen, ada } = await scene();
    await listen();
    const moved = tg.migrate(tg.basicGroup());
    tg.say(moved, { from: ada, text: "/allow" });
    expect((await seen.until(() => seen.offers[0])).place).toEqual(moved);
    expect(seen.notes.size).toBe(0);
  });

  it("is in `chats` under its conversation's id, and a reply quotes the id that was sent", async () => {
    const { tg, listen, next, send, ada } = await scene();
    const old = tg.basicGroup();
    const moved = tg.migrate(old);
    const channel = await listen({ chats: [moved.chat] });
    const { id } = await send(channel, "Which?", { place: old });
    const replyTo = tg.posts()[0].id;
    const { message } = await next(() => tg.say(moved, { from: ada, text: "This", replyTo }));
    expect([message.quote.id, channel.chats]).toEqual([id, [{ id: old.chat }]]);
  });
});

it("refuses a username in new lists, as it does at the start", async () => {
  const channel = await (await scene()).listen();
  const chats = [{ id: "-100", approvers: ["@ada"] }];
  expect(() => channel.setAccess({ chats })).toThrow("A username does not work");
});
