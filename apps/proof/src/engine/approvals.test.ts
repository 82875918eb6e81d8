import { expect, test } from "vitest";
import { BOB, MINUTE, pass, SECOND, startScene } from "./scene.js";

const EXPIRED = "That request is no longer open.";
const channel = { admins: ["ada", "eve"] };
const asking = async ({ ask }) => ((await ask("Bash", { command: "ls" })) ? "Ran." : "Did not.");

async function asked(script = asking, options = {}) {
  const bot = await startScene(script, { channel, ...options });
  await bot.say("List the files", { chat: "team" });
  const press = async (post, label, by) => {
    const told = await bot.chat.press(post, label, by);
    await pass();
    return told;
  };
  return { bot, press, question: bot.chat.posts().at(-1) };
}

test.each([
  ["Allow", "Allowed.", "Ran."],
  ["Deny", "Denied.", "Did not."],
])("%s settles the call", async (label, told, answer) => {
  const { bot, press, question } = await asked();
  expect(question.text).toMatch(/Bash.*ls/s);
  expect(await press(question, label)).toBe(told);
  expect(bot.texts().at(-1)).toBe(answer);
});

test("somebody who is no admin cannot press", async () => {
  const { bot, press, question } = await asked();
  expect(await press(question, "Allow", BOB)).toBe("Only an admin can do that.");
  expect(bot.texts()).toHaveLength(1);
});

test("of two presses at once, the first counts and the second is told so", async () => {
  let inbox = null;
  const wrapChannel = (inner) => ({
    ...inner,
    listen: (connect, report) => inner.listen(async (me) => (inbox = await connect(me)), report),
  });
  const { bot } = await asked(asking, { wrapChannel });
  const { buttons } = bot.chat.deliveries[0];
  const press = (id, label) =>
    inbox.press({ chat: "team" }, { id, name: id }, buttons.find((b) => b.label === label).value);
  const presses = await Promise.all([press("ada", "Deny"), press("eve", "Allow")]);
  await pass();
  expect(presses.map(({ accepted }) => accepted)).toEqual([true, false]);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("a call that nobody answers is denied at its deadline", async () => {
  const { bot } = await asked(asking, { limits: { approvalSeconds: 30 } });
  await pass(29 * SECOND);
  expect(bot.texts()).toHaveLength(1);
  await pass(SECOND);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("a press after the deadline is refused, though the store has kept the timeout from being recorded", async () => {
  let isDown = false;
  const { bot, press, question } = await asked(asking, {
    limits: { approvalSeconds: 30 },
    wrapHold: (hold) => ({
      ...hold,
      append: (...args) => (isDown ? Promise.reject(new Error("down")) : hold.append(...args)),
    }),
  });
  isDown = true;
  await pass(31 * SECOND);
  expect(await press(question, "Allow")).toBe(EXPIRED);
  isDown = false;
  await pass(MINUTE);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("an earlier question's button does not answer the next", async () => {
  const { bot, question } = await asked(async (run) => `${await asking(run)} ${await asking(run)}`);
  const { value } = bot.chat.deliveries[0].buttons.find(({ label }) => label === "Allow");
  await bot.chat.press(question, "Deny");
  await pass();
  expect(await bot.chat.press(question, "Allow")).toBe(EXPIRED);
  expect(bot.chat.deliveries.at(-1).buttons.map((button) => button.value)).not.toContain(value);
  await bot.chat.press(bot.chat.posts().at(-1), "Allow");
  await pass();
  expect(bot.texts().at(-1)).toBe("Did not. Ran.");
});

test("a crash closes the question, and the rerun asks again", async () => {
  const { bot, press, question } = await asked();
  await bot.crash();
  await bot.restart();
  expect(await press(question, "Allow")).toBe(EXPIRED);
  expect(await press(bot.chat.posts()[1], "Allow")).toBe("Allowed.");
  expect(bot.texts().at(-1)).toBe("Ran.");
});

test("with no admins, a call is denied without a question", async () => {
  const { bot } = await asked(asking, { channel: {} });
  expect(bot.texts()).toEqual(["Did not."]);
});

test("a turn that nobody asked for cannot ask for permission", async () => {
  const answers = [];
  const bot = await startScene(async ({ ask }) => void answers.push(await ask("Bash")), {
    channel,
    unaddressed: "room_event",
  });
  await bot.say("Nice weather", { chat: "team", callsBot: false });
  expect([answers, bot.texts()]).toEqual([[false], []]);
});

test.each([
  ["all of it arrived", false, 1],
  ["a part of it was refused", true, 0],
])("a long question can be allowed only if all was shown: %s", async (_, refuses, withButtons) => {
  const bot = await startScene(({ ask }) => ask("Bash", { command: "ls ".repeat(60) }), {
    channel: { ...channel, partChars: 80 },
  });
  bot.chat.onSend(() =>
    refuses && bot.chat.deliveries.length === 2 ? { outcome: "refused", reason: "no" } : undefined,
  );
  await bot.say("Go");
  expect(bot.chat.posts().length).toBeGreaterThan(1);
  expect(bot.chat.posts().filter(({ buttons }) => buttons.length > 0)).toHaveLength(withButtons);
  expect(bot.chat.posts()[0].buttons).toEqual([]);
});
