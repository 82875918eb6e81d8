import { describe, expect, it } from "vitest";
import { scene } from "../../test/scene.js";
import { translate } from "../../test/translate.js";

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
      text: "😀 @turnkeeper_bot see [this](https://example.com/)!",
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
      sender: "5",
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
    [
      { live_photo: { file_id: "v" }, photo: [{ file_id: "f" }] },
      { kind: "image", ref: "f" },
    ],
    [{ animation: { file_id: "f" }, document: { file_id: "f" } }, { name: "animation" }],
    [{ hologram: { id: 1 } }, { kind: "other", name: "unsupported message" }],
    [{ text: 7 }, { kind: "other", name: "unsupported message" }],
    [{}, { kind: "other", name: "unsupported message" }],
  ])("names %j", async (content, attachment) => {
    const { raw } = await listening();
    expect((await raw(content)).attachments).toMatchObject([attachment]);
  });

  it("survives a malformed value in any field but its id and chat", async () => {
    const { raw } = await listening();
    const fields = `from sender_chat date forward_origin reply_to_message external_reply quote
      reply_to_story via_bot media_group_id entities caption link_preview_options rich_message photo
      live_photo paid_media document sticker story checklist contact dice game poll venue location
      invoice giveaway reply_markup message_thread_id`.split(/\s+/);
    const nested = { id: "x", text: 1, blocks: [null, { cells: [1] }], options: [7], tasks: 1 };
    for (const value of [null, 7, "x", [null, {}], {}, nested]) {
      const broken = Object.fromEntries(fields.map((field) => [field, value]));
      expect(await raw({ ...broken, text: "kept" })).toMatchObject({ text: "kept" });
      for (const field of fields)
        expect(translate({ [field]: value, text: "kept" }).text).toBe("kept");
    }
  });

  it.each([
    [
      { type: "user", sender_user: from },
      { author: "Grace Hopper", authorId: String(from.id) },
    ],
    [{ type: "hidden_user", sender_user_name: "G" }, { author: "G" }],
    [
      { type: "chat", sender_chat: { id: -1, title: "Club" } },
      { author: "Club", authorId: "-1" },
    ],
    [
      { type: "channel", chat: { id: -2, title: "News" }, author_signature: "Ed" },
      { author: "News (Ed)", authorId: "-2" },
    ],
    [{ type: "new" }, {}],
  ])("forwarded from %j calls nobody", async (forward_origin, forward) => {
    const { say, ada } = await listening();
    const { message } = await say({ text: "/new @turnkeeper_bot", fields: { forward_origin } });
    expect(message).toMatchObject({ sender: ada, callsBot: false, text: "/new @turnkeeper_bot" });
    expect(message.forward).toEqual(forward);
  });

  it("may be a piece of a longer paste only near Telegram's limit", async () => {
    const { say } = await listening();
    const mayBeCut = async (length) => (await say({ text: "a".repeat(length) })).message.mayBeCut;
    expect([await mayBeCut(3499), await mayBeCut(3500)]).toEqual([undefined, true]);
  });

  it("quotes a forward as its author's, and a place with its address", async () => {
    const { tg, say } = await listening();
    const fields = { venue: { title: "North Pier", address: "1 Quay Road" } };
    const { message } = await say({ text: "", fields, forwardOf: tg.person("Bob") });
    expect((await say({ replyTo: message.id })).message.quote).toEqual({
      id: message.id,
      sender: message.sender.id,
      name: "Bob, forwarded by Ada",
      text: "",
      attachments: [{ kind: "other", name: "venue", text: "North Pier, 1 Quay Road" }],
    });
  });

  it.each([
    [
      {
        external_reply: { origin: { type: "user", sender_user: from }, photo: [{ file_id: "f" }] },
        quote: { text: "no eggs", entities: [{ type: "bold", offset: 0, length: 2 }] },
      },
      { sender: "5", name: "Grace Hopper", text: "**no** eggs", attachments: [{ ref: "f" }] },
    ],
    [
      { reply_to_story: { id: 1, chat: from } },
      { sender: "5", name: "Grace Hopper", attachments: [{ name: "story" }] },
    ],
    [
      {
        reply_to_message: { from, checklist: { tasks: [{ id: 2, text: "Milk" }] } },
        reply_to_checklist_task_id: 2,
      },
      { text: "Milk" },
    ],
    [
      {
        reply_to_message: { from, poll: { options: [{ persistent_id: "a", text: "Tea" }] } },
        reply_to_poll_option_id: "a",
      },
      { text: "Tea" },
    ],
  ])("quotes what %j replies to", async (fields, quote) => {
    const { raw } = await listening();
    expect((await raw({ text: "why?", ...fields })).quote).toMatchObject(quote);
  });

  it("is not made of a service message, or of an update that names no chat", async () => {
    const { tg, seen, say, group } = await listening();
    tg.sayRaw(group, { from, new_chat_members: [from] });
    tg.update({ message: { message_id: 1, date: 1, from, text: "lost" } });
    expect((await say({ text: "real" })).message.text).toBe("real");
    expect(seen.reports).toMatchObject([{ event: "telegram-unreadable-update" }]);
  });
});

it("has the tag, the caller and the offer that are shown around it", () => {
  const { sender, attachments } = translate({
    from,
    text: "hi",
    sender_tag: "Treasurer",
    guest_bot_caller_user: { id: 6, first_name: "Ada" },
    suggested_post_info: { state: "pending", price: { currency: "TON", amount: 1.5e9 } },
  });
  expect(sender.name).toBe("Grace Hopper (Treasurer)");
  expect(attachments).toEqual([
    { kind: "other", name: "asked for by", text: "Ada" },
    { kind: "other", name: "suggested post", text: "pending, 1.5 TON" },
  ]);
});
