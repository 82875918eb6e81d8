import { expect, test, vi } from "vitest";
import { BOB, createHook, finish, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };

async function script({ input, question, plan, permission }) {
  if (!input.includes("Go")) return "Fine.";
  await question("Which?", ["Tea", "Coffee"]);
  await question("With?", ["Milk", "Sugar", "Lemon"], { multiple: true });
  await question("When?", ["Now"]);
  await permission("Bash", {});
  await plan("1. Boil water");
  return "Done.";
}

/** A session in which the model asks in every way, and has ended. */
async function start() {
  let inbox = null;
  const hook = { ...createHook(), sessionErased: vi.fn() };
  const bot = await startScene(script, {
    hooks: [hook],
    progress: false,
    channel: { admins: ["ada", "bob"] },
    wrapChannel: (it) => ({
      ...it,
      listen: (connect, report) => it.listen(async (me) => (inbox = await connect(me)), report),
    }),
  });
  async function press(label, by) {
    await bot.chat.press(bot.chat.posts().at(-1), label, by);
    await pass();
  }
  await bot.say("Go", TEAM);
  await press("Tea", BOB);
  for (const label of ["Sugar", "Lemon", "Milk", "Sugar", "Done"]) await press(label);
  await bot.say("At five", TEAM);
  for (const label of ["Allow", "Approve"]) await press(label);
  await bot.say("/new", TEAM);
  return { bot, hook, inbox };
}

const written = ({ lines }) =>
  lines.map(({ speaker, role, text }) => `${speaker ?? role}: ${text.split("\n")[0]}`);

test("a session's lines have the model's choices and plans with their answers, and no approvals", async () => {
  const { hook } = await start();
  expect(written(hook.sessionEnded.mock.calls[0][0])).toEqual([
    "Ada: Go",
    "asking: Which?",
    "Bob, answering: Tea",
    "asking: With?",
    "Ada, answering: Milk, Lemon",
    "asking: When?",
    "Ada: At five",
    "asking: 1. Boil water",
    "Ada, answering: Approve",
    "assistant: Done.",
  ]);
});

test("erasing somebody who only pressed a button takes the questions and their answers", async () => {
  const { bot, hook } = await start();
  await finish(bot.replies.forgetPerson("memory:bob"));
  const [[session]] = hook.sessionErased.mock.calls;
  expect(written(session)).toEqual(["Ada: Go", "Ada: At five", "assistant: Done."]);
  expect(session.gaps.map(({ index }) => index)).toEqual([1, 1, 1, 1, 1, 2, 2]);
});

test("deleting a question's post takes that question and its answer", async () => {
  const { bot, hook, inbox } = await start();
  await inbox.deleted(TEAM, [bot.chat.posts()[0].id]);
  for (const ms of [SECOND, SECOND, MINUTE]) await pass(ms);
  const [[session]] = hook.sessionErased.mock.calls;
  expect(written(session).slice(0, 2)).toEqual(["Ada: Go", "asking: With?"]);
  expect(session.gaps).toMatchObject([
    { index: 1, role: "assistant" },
    { index: 1, role: "user" },
  ]);
});
