import { describe, expect, it } from "vitest";
import { scene } from "../test/scene.js";

const from = { id: 5, is_bot: false, first_name: "Grace", last_name: "Hopper" };
const photo = (name) => ({ name, mimeType: "image/jpeg", data: new Uint8Array(9) });

async function listening() {
  const all = await scene();
  await all.listen();
  const { tg, next, ada, group } = all;
  return {
    ...all,
    say: async (said, place = group) =>
      next(() => tg.say(place, { from: ada, text: "hi", ...said })),
    raw: async (fields) => (await next(() => tg.sayRaw(group, { from, ...fields }))).message,
  };
}

describe("an inbound message", () => {
  it.each([
    ["😀👨‍👩‍👧 @TurnKeeper_Bot?", true],
    ["/status", true],
    ["/weather@turnkeeper_bot", true],
    ["/status@other_bot", false],
    ["/weather", false],
    ["try /status", false],
    ["@turnkeeper_bot2", false],
  ])("%j calls the bot: %s", async (text, callsBot) => {
    const { say } = await listening();
    expect((await say({ text })).message).toMatchObject({ text, callsBot });
  });

  it("writes out a mention by name, and the address behind a link", async () => {
    const { tg, raw } = await listening();
    const entities = [
      { type: "text_mention", offset: 3, length: 4, user: { id: Number(tg.bot.id) } },
      { type: "text_link", offset: 12, length: 4, url: "https://example.com/" },
    ];
    expect(await raw({ text: "😀 Keep see this!", entities })).toMatchObject({
      text: "😀 @turnkeeper_bot see this (https://example.com/)!",
      callsBot: true,
      sender: { id: "5", name: "Grace Hopper" },
    });
  });

  it("comes as an album, with the mention in a caption", async () => {
    const { seen, say } = await listening();
    await say({ mention: true, files: [photo("a"), photo("b")] });
    const [first, second] = await seen.until(() => seen.received.length === 2 && seen.received);
    expect(first.message).toMatchObject({ callsBot: true, album: expect.any(String) });
    expect(second.message).toMatchObject({
      text: "",
      album: first.message.album,
      attachments: [{ kind: "image", bytes: 9 }],
    });
  });

  it("quotes the chosen words, and the quoted photo", async () => {
    const { say, raw } = await listening();
    const reply_to_message = { from, text: "one two three" };
    expect((await raw({ text: "why", reply_to_message, quote: { text: "two" } })).quote).toEqual({
      name: "Grace Hopper",
      text: "two",
    });
    const { message } = await say({ text: "", files: [photo("a")] });
    expect((await say({ replyTo: message.id })).message.quote.attachments).toEqual(
      message.attachments,
    );
  });

  it("keeps a reply chain and the General topic in the group's conversation", async () => {
    const { tg, say, group } = await listening();
    tg.thread(group);
    const first = await say({});
    expect([first.place, (await say({ replyTo: first.message.id })).place]).toEqual([group, group]);
  });

  it("takes an anonymous admin for a person, and a linked channel's post for a feed", async () => {
    const { raw, group } = await listening();
    const sender_chat = { id: Number(group.chat), type: "supergroup", title: "Group" };
    const placeholder = { id: 1087968824, is_bot: true, first_name: "Group" };
    expect(
      await raw({ text: "a", from: placeholder, sender_chat, author_signature: "Mod" }),
    ).toMatchObject({
      fromBot: false,
      sender: { id: group.chat, name: "Mod" },
    });
    const news = { id: -1009, type: "channel", title: "News" };
    expect(await raw({ text: "b", sender_chat: news, is_automatic_forward: true })).toMatchObject({
      fromBot: true,
      sender: { name: "News" },
    });
  });

  it.each([
    [{ sticker: { file_id: "f", emoji: "👍" } }, { kind: "file", name: "sticker 👍", ref: "f" }],
    [{ video_note: { file_id: "f" } }, { kind: "file", name: "video note", ref: "f" }],
    [
      { document: { file_id: "f", file_name: "a.png", mime_type: "image/png" } },
      { kind: "image", name: "a.png" },
    ],
    [
      { venue: {}, location: {} },
      { kind: "other", name: "venue" },
    ],
    [{ poll: {} }, { kind: "other", name: "poll" }],
    [{}, { kind: "other", name: "unsupported message" }],
  ])("names %j", async (content, attachment) => {
    const { raw } = await listening();
    expect((await raw(content)).attachments).toMatchObject([attachment]);
  });

  it("is not made of an edit, a service message or a malformed update", async () => {
    const { tg, seen, say, group } = await listening();
    const chat = { id: Number(group.chat), type: "supergroup" };
    tg.update({ edited_message: { message_id: 1, date: 1, chat, from, text: "edited" } });
    tg.sayRaw(group, { from, new_chat_members: [from] });
    tg.sayRaw(group, { from, text: 7 });
    expect((await say({ text: "real" })).message.text).toBe("real");
    expect(seen.reports).toMatchObject([{ event: "telegram-unreadable-update" }]);
  });
});
