import { CHAT_COMMANDS } from "@turnkeeper/core";
import { describe, expect, it } from "vitest";
import { scene } from "../../test/scene.js";

const OURS = CHAT_COMMANDS.map(({ name }) => name);
const commands = (...names) => names.map((command) => ({ command, description: "Theirs" }));

describe("the command menu", () => {
  it("joins the bot's commands in the listed chats only, and follows them at the next start", async () => {
    const { tg, listen, newBot, ada, group } = await scene();
    const { api } = newBot();
    const direct = { chat: ada.id };
    await api.setMyCommands(commands("weather", "help"));
    await api.setMyCommands(commands("secret"), { scope: { type: "chat", chat_id: ada.id } });
    const first = await listen({ menu: "listed" });
    await tg.until(() => tg.menu(direct).includes("new"));
    expect(tg.menu(group)).toEqual([...OURS, "weather"]);
    expect(tg.menu(tg.group())).toEqual(["weather", "help"]);
    await first.stop();

    await api.setMyCommands(commands("tides"));
    await listen({ menu: "listed" });
    await tg.until(() => tg.menu(group).includes("tides"));
    expect([tg.menu(group), tg.menu(direct)]).toEqual([
      [...OURS, "tides"],
      ["secret", ...OURS],
    ]);
  });

  it("can be set for every chat, without holding up the first poll", async () => {
    const { tg, listen } = await scene();
    await listen({ menu: "everywhere" });
    await tg.until(() => tg.menu().length > 0);
    expect(tg.menu()).toEqual(OURS);
    const methods = tg.calls().map(({ method }) => method);
    expect(methods.filter((method) => method !== "getMyCommands").slice(0, 2)).toEqual([
      "getMe",
      "getUpdates",
    ]);
  });

  it("is set in a direct chat once the person has written", async () => {
    const { tg, listen, reported, ada } = await scene();
    tg.refuse(({ payload }) => payload.scope && { code: 400, description: "chat not found" });
    await listen({ menu: "listed", chats: [ada.id] });
    await reported("telegram-menu-failed");
    tg.refuse(undefined);
    tg.say({ chat: ada.id }, { from: ada, text: "/start" });
    await tg.until(() => tg.menu({ chat: ada.id }).length > 0);
    expect(tg.menu({ chat: ada.id })).toEqual(OURS);
  });
});
