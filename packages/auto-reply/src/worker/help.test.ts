import { expect, test } from "vitest";
import { BOB, startScene } from "../../test/scene.js";

const channel = { chats: ["ada", "bob", "team"], admins: ["ada"] };

test.each(["/start", "/START@bot", "/start from-the-website"])(
  "%s gets a welcome and no model call",
  async (text) => {
    const bot = await startScene(undefined, { channel });
    await bot.say(text, { chat: "bob", sender: BOB });
    expect([bot.texts(), bot.inputs()]).toEqual([[expect.stringMatching(/^Hello!.*\/help/)], []]);
  },
);

test("/help lists what its sender can use in that chat", async () => {
  const bot = await startScene(undefined, { channel });
  async function listed(message) {
    await bot.say("/help", message);
    return bot
      .texts()
      .at(-1)
      .match(/^\/\w+/gm);
  }
  const forAdmin = await listed({ chat: "team" });
  const forMember = await listed({ chat: "team", sender: BOB });
  expect(forAdmin).toEqual(expect.arrayContaining(["/new", "/compact", "/allow", "/block"]));
  expect(forMember).toEqual(expect.arrayContaining(["/stop", "/status", "/memory", "/help"]));
  for (const command of forMember) await bot.say(command, { chat: "team", sender: BOB });
  expect(bot.texts()).not.toContain("Only an admin can do that.");
  expect(forMember).not.toContain("/new");
  expect(await listed({ chat: "bob", sender: BOB })).toContain("/new");
});
