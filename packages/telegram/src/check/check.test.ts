import { Bot } from "grammy";
import { describe, expect, it } from "vitest";
import { scene } from "../../test/scene.js";
import { checkTelegram } from "../index.js";

const failures = (checks) =>
  checks.filter(({ ok }) => !ok).map(({ check, detail }) => `${check}: ${detail}`);

describe("checkTelegram", () => {
  it("passes a sound setup, and only asks", async () => {
    const { tg, newBot, ada, group } = await scene({ privacyMode: true });
    tg.promote(group);
    const checks = await checkTelegram(newBot(), { chats: [group.chat, ada.id], receive: "poll" });
    expect(checks.map(({ ok }) => ok)).toEqual([true, true, true, true, true, true]);
    expect(
      tg.calls().filter(({ method }) => !/^get(Me|Chat|Webhook|Forum|File)/.test(method)),
    ).toEqual([]);
  });

  it("tells a bad token from an outage", async () => {
    const { tg, newBot } = await scene();
    const bot = new Bot("1:wrong", { client: { apiRoot: tg.apiRoot } });
    expect(failures(await checkTelegram(bot, { chats: [] }))).toEqual([
      expect.stringContaining("@BotFather"),
    ]);
    await tg.outage("no-connection");
    expect(failures(await checkTelegram(newBot(), { chats: [] }))).toEqual([
      expect.stringContaining("network"),
    ]);
  });

  it("says why a server of one's own gives no files", async () => {
    const { tg, newBot } = await scene();
    tg.refuse(({ method }) => method === "file" && { code: 404, description: "Not Found" });
    expect(failures(await checkTelegram(newBot(), { chats: [] }))).toEqual([
      expect.stringMatching(/^Telegram files: .*404.*--local/),
    ]);
  });

  it("gives each fault its remedy", async () => {
    const { tg, newBot } = await scene({ privacyMode: true });
    const old = tg.basicGroup();
    tg.migrate(old);
    await newBot().api.setWebhook("https://example.com/private-path");
    const chats = [old.chat, "-5", "5", "@name"];
    expect(failures(await checkTelegram(newBot(), { chats, receive: "poll" }))).toEqual(
      [
        new RegExp(`privacy mode.*${old.chat}.*/setprivacy`),
        /chat -5.*add the bot/,
        /chat 5.*press Start/,
        /chat @name.*by its number/,
        /webhook.*at example\.com, .*deleteWebhook/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});
