import { expect, test } from "vitest";
import { ADA, BOB, pass, SECOND, startScene } from "../../../test/scene.js";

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

test("a turn that somebody shares with a capped sender may still ask", async () => {
  const bot = await startScene(
    ({ input, ask, wait }) =>
      input.includes("List") ? ask("Bash").then(() => "Done.") : wait(SECOND).then(() => "Hi."),
    { channel: { admins: ["ada"] }, limits: { openQuestions: 1 } },
  );
  await bot.say("List the files");
  await bot.say("Hello", { chat: "team" });
  for (const sender of [ADA, BOB]) await bot.say("List the files", { chat: "team", sender });
  await pass(SECOND);
  expect(bot.chat.posts({ chat: "team" }).at(-1).buttons).toContain("Allow");
});

test("a call that the chat can see only in part cannot be allowed", async () => {
  const command = `echo ${"word ".repeat(200)}; rm -r data`;
  const bot = await startScene(({ ask }) => ask("Bash", { command }).then(() => "Done."), {
    channel: { admins: ["ada"], partChars: 100 },
    wrapChannel: (channel) => ({ ...channel, maxFileBytes: undefined }),
    limits: { parts: 3 },
  });
  await bot.say("Go");
  expect(bot.texts().join()).toMatch(/echo word.*too long/s);
  expect(bot.chat.posts().flatMap(({ buttons }) => buttons)).toEqual([]);
});
