import { expect, test } from "vitest";
import { BOB, pass, startScene } from "./scene.js";

test("open questions are capped for each sender, and an answer makes room", async () => {
  const bot = await startScene(async ({ ask }) => ((await ask("Bash")) ? "Ran." : "Did not."), {
    channel: { admins: ["ada"] },
    limits: { openQuestions: 2 },
  });
  async function ask(thread, sender) {
    await bot.say("List the files", { chat: "team", thread, sender });
    const post = bot.chat.posts({ chat: "team", thread }).at(-1);
    return post.buttons.includes("Allow") ? "asked" : post.text;
  }
  expect([await ask("1"), await ask("2"), await ask("3")]).toEqual(["asked", "asked", "Did not."]);
  expect(await ask("4", BOB)).toBe("asked");
  await bot.chat.press(bot.chat.posts()[0], "Deny");
  await pass();
  expect([await ask("5"), await ask("6")]).toEqual(["asked", "Did not."]);
});
