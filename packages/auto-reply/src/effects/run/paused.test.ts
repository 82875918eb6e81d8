import { expect, test } from "vitest";
import { BOB, pass, startScene } from "../../../test/scene.js";

const channel = { admins: ["ada"] };
const TEAM = { chat: "team" };
const HOW = expect.stringMatching(/press.*`\/deny`/);
const WAITING = expect.stringContaining("will come to your message");

async function asked(asking = (run) => run.ask("Bash", { command: "make" })) {
  const bot = await startScene(
    async (run) => (run.input.includes("Go") ? JSON.stringify(await asking(run)) : "Fine."),
    { channel },
  );
  await bot.say("Go", TEAM);
  const [post] = bot.chat.posts();
  const press = (label) => bot.chat.press(post, label).then(() => pass());
  return { bot, post, press, later: () => bot.texts().slice(1) };
}

test("messages get one pointer to the open question, through a crash too, and are answered later", async () => {
  const { bot, post, press, later } = await asked();
  await bot.say("Chatter", { ...TEAM, sender: BOB, callsBot: false });
  expect(later()).toEqual([]);
  await bot.say("Hello?", { ...TEAM, sender: BOB });
  await bot.crash();
  await bot.restart();
  await bot.say("Anybody?", { ...TEAM, sender: BOB });
  expect(later()).toEqual([WAITING]);
  expect(bot.chat.posts()[1].replyTo).toBe(post.id);
  await press("Allow");
  expect(later()).toEqual([WAITING, "true", "Fine."]);
  expect(bot.inputs().at(-1)).toMatch(/Hello\?.*Anybody\?/s);
});

test("an admin's words settle no approval, and the admin is told how to, once", async () => {
  const { bot, post, press, later } = await asked();
  await bot.say("Hello?", { ...TEAM, sender: BOB });
  await bot.say("ok go ahead", { replyTo: post });
  await bot.say("I said ok", { replyTo: post });
  await press("Allow");
  expect(later()).toEqual([WAITING, HOW, "true", "Fine."]);
});

test("words do not send a plan back, and /deny does", async () => {
  const { bot, post, later } = await asked((run) => run.plan("1. Fix it"));
  expect(post.text).toContain("/deny");
  await bot.say("yes, looks good", { replyTo: post });
  expect(later()).toEqual([HOW]);
  await bot.say("/deny Add tests", TEAM);
  expect(later().slice(1, 3)).toEqual(["Sent back.", '{"approved":false,"feedback":"Add tests"}']);
});

test("words that were typed before Deny was pressed reach the same turn", async () => {
  const { bot, press, later } = await asked(async (run) => {
    await run.ask("Bash", { command: "make" });
    return (await run.step()).includes("Use ninja");
  });
  await bot.say("Use ninja", TEAM);
  await press("Deny");
  expect(later()).toEqual([HOW, "true"]);
});

test("a post goes out, also from behind a waiting message, and the model hears of it", async () => {
  const { bot, press, later } = await asked();
  await bot.say("Hello?", { ...TEAM, sender: BOB });
  await bot.replies.post(bot.channel, { ...TEAM, text: "Deployed.", key: "1" });
  await pass();
  expect(later()).toEqual([WAITING, "Deployed."]);
  await press("Allow");
  expect(bot.inputs()[1]).toContain("Deployed.");
});

test("/model and /mode answer at once, and hold from the next turn", async () => {
  const { bot, press, later } = await asked();
  await bot.say("/model opus", TEAM);
  await bot.say("/mode edits", TEAM);
  expect(later()).toEqual([
    expect.stringMatching(/`opus`.*next turn/s),
    expect.stringMatching(/accept edits.*next turn/s),
  ]);
  await press("Allow");
  await bot.say("Next", TEAM);
  expect(bot.runner.requests[1]).toMatchObject({ model: "opus", mode: "acceptEdits" });
});

test.each([
  ["/new", "Started a new session."],
  ["/compact", "Compacted the session."],
])("%s says what it waits for, and is done afterwards", async (command, done) => {
  const { bot, press, later } = await asked();
  await bot.say(command, TEAM);
  expect(later()).toEqual([expect.stringMatching(`${command}.*open question.*/stop`)]);
  await press("Allow");
  expect(later().slice(1)).toEqual(["true", done]);
});
