import { InputFile } from "grammy";
import { describe, expect, it } from "vitest";
import { scene } from "../test/scene.js";

const bold = (offset, length) => ({ type: "bold", offset, length });
const link = (url) => ({ type: "text_link", offset: 0, length: 1, url });

// The channel's tests prove something only as long as the stand-in is strict.
describe("the stand-in, to plain grammY", () => {
  it.each([
    ["message is too long", "a".repeat(4097), {}],
    ["must be non-empty", " \n", {}],
    ["UTF-8", "a\ud83d", {}],
    ["after the end", "ab", { entities: [bold(1, 2)] }],
    ["middle of a UTF-16", "😀", { entities: [bold(0, 1)] }],
    ["ENTITIES_TOO_LONG", "a", { entities: Array(101).fill(bold(0, 1)) }],
    ["ENTITIES_TOO_LONG", "a", { entities: [link(`https://example.com/${"a".repeat(9500)}`)] }],
    ["Wrong HTTP URL", "a", { entities: [link("http://localhost/")] }],
    ["thread not found", "a", { message_thread_id: 1 }],
    ["replied not found", "a", { reply_parameters: { message_id: 99 } }],
    [
      "BUTTON_DATA",
      "a",
      { reply_markup: { inline_keyboard: [[{ text: "a", callback_data: "é".repeat(33) }]] } },
    ],
  ])("refuses with %s", async (reason, text, other) => {
    const { tg, newBot, group } = await scene();
    tg.thread(group);
    await expect(newBot().api.sendMessage(group.chat, text, other)).rejects.toThrow(reason);
    expect(tg.posts()).toEqual([]);
  });

  it("takes uploads, and refuses those that Telegram does", async () => {
    const { tg, newBot, ada, group } = await scene();
    const { api } = newBot();
    const file = (bytes) => new InputFile(new Uint8Array(bytes).fill(200), "é 1.bin");
    const { message_id } = await api.sendDocument(group.chat, file(2));
    expect(tg.posts()[0].file).toEqual({ name: "é 1.bin", data: Uint8Array.of(200, 200) });
    await expect(api.editMessageText(group.chat, message_id, "a")).rejects.toThrow("no text");
    await expect(api.sendPhoto(group.chat, file(2))).rejects.toThrow("IMAGE_PROCESS_FAILED");
    await expect(api.sendPhoto(group.chat, file(10.1 * 2 ** 20))).rejects.toThrow("too big");
    await expect(api.sendDocument(group.chat, file(50 * 2 ** 20))).rejects.toThrow("413");
    const theirs = Number(tg.say(group, { from: ada, text: "mine" }));
    await expect(api.deleteMessage(group.chat, theirs)).rejects.toThrow("can't be deleted");
  });

  it("counts code points, and refuses an edit that changes nothing", async () => {
    const { newBot, group } = await scene();
    const { api } = newBot();
    const { message_id, text } = await api.sendMessage(group.chat, "😀".repeat(4096));
    await expect(api.editMessageText(group.chat, message_id, text)).rejects.toThrow("not modified");
  });

  it("offers an update until a higher offset confirms it", async () => {
    const { tg, newBot, ada, group } = await scene();
    const { api } = newBot();
    for (const text of ["one", "two"]) tg.say(group, { from: ada, text });
    const both = await api.getUpdates();
    expect(await api.getUpdates()).toEqual(both);
    await api.getUpdates({ offset: both[1].update_id });
    expect(await api.getUpdates()).toEqual([both[1]]);
  });

  it("holds back a mention in privacy mode, unless the bot is an admin", async () => {
    const { tg, newBot, ada, group } = await scene({ privacyMode: true, botId: 42 });
    tg.say(group, { from: ada, text: "unseen", mention: true });
    tg.say(group, { from: ada, text: "/new@turnkeeper_bot" });
    tg.promote(group);
    tg.say(group, { from: ada, text: "seen" });
    const updates = await newBot().api.getUpdates();
    expect(updates.map(({ message }) => message.text)).toEqual(["/new@turnkeeper_bot", "seen"]);
    expect((await newBot().api.getMe()).id).toBe(42);
  });
});
