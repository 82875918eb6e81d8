import { expect, test } from "vitest";
import { ADA, finish, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const channel = { admins: ["ada"] };
const approval = async (run) => `Got ${(await run.permission("Bash", {}, ["Bash(ls)"])).allowed}`;
const choice = async (run) => `Got ${await run.question("Which?", ["Tea", "Coffee"])}`;
const plan = async (run) => `Got ${(await run.plan("1. Do it")).approved}`;

async function asked(script, options) {
  const bot = await startScene(script, { channel, ...options });
  await bot.say("Go", { chat: "team" });
  const post = bot.chat.posts().at(-1);
  const now = () => bot.chat.posts().find(({ id }) => id === post.id);
  return { bot, post, now };
}

const press = (label) => (bot, post) => bot.chat.press(post, label);
const say = (text) => (bot) => bot.say(text, { chat: "team" });

test.each([
  ["Allow", approval, press("Allow"), "Allowed by `Ada`."],
  ["Always allow", approval, press("Always allow"), "Allowed from now on by `Ada`."],
  ["Deny", approval, press("Deny"), "Denied by `Ada`."],
  ["/deny", approval, say("/deny No"), "Denied by `Ada`."],
  ["/stop", approval, say("/stop"), "Closed without an answer."],
  ["its deadline", approval, () => pass(5 * MINUTE), "Nobody answered in time."],
  ["a choice", choice, press("Tea"), "Chosen by `Ada`: Tea"],
  ["typed words", choice, say("Water"), "Answered by `Ada`."],
  ["Approve", plan, press("Approve"), "Approved by `Ada`."],
  ["Send back", plan, press("Send back"), "Sent back by `Ada`."],
])(
  "a post that is settled by %s loses its buttons and says so",
  async (_, script, settle, line) => {
    const { bot, post, now } = await asked(script);
    await settle(bot, post);
    await pass();
    expect(now()).toMatchObject({ text: `${post.text}\n\n${line}`, buttons: [] });
    await bot.restart();
    await pass(MINUTE);
    expect(bot.chat.deliveries.filter(({ replace }) => replace)).toHaveLength(1);
  },
);

test("a question that the rerun does not ask again is closed", async () => {
  const { bot, post, now } = await asked((run) =>
    run.input.includes("was interrupted") ? "No need." : approval(run),
  );
  await bot.crash();
  await bot.restart();
  expect(now()).toMatchObject({ text: `${post.text}\n\nClosed without an answer.`, buttons: [] });
});

test("an edit that fails holds up no answer, and is made after a crash", async () => {
  const { bot, post, now } = await asked(approval);
  bot.chat.onSend(({ replace }) => replace && { outcome: "later", reason: "down" });
  await bot.chat.press(post, "Allow");
  await pass(SECOND);
  expect([now().buttons.length, bot.texts().at(-1)]).toEqual([3, "Got true"]);
  await bot.crash();
  bot.chat.onSend(undefined);
  await bot.restart();
  await pass(MINUTE);
  expect(now()).toMatchObject({ text: `${post.text}\n\nAllowed by \`Ada\`.`, buttons: [] });
});

test("a person who is erased before the edit is not named", async () => {
  const { bot, post } = await asked(approval, { channel: { admins: ["eve"] } });
  bot.chat.onSend(({ replace }) => replace && { outcome: "later", reason: "down" });
  await bot.chat.press(post, "Allow", { id: "eve", name: "Evelyn" });
  await pass();
  await finish(bot.replies.forgetPerson("memory:eve"));
  bot.chat.onSend(undefined);
  await pass(10 * MINUTE);
  expect(bot.texts().join()).not.toContain("Evelyn");
  expect(JSON.stringify(await bot.store.read("memory:bot:team", {}))).not.toContain("Evelyn");
});

test("a name cannot add markup to the post", async () => {
  const { bot, post, now } = await asked(approval);
  await bot.chat.press(post, "Deny", { ...ADA, name: "[x](https://a.example)\nAllowed" });
  await pass();
  expect(now().text).toContain("Denied by `[x](https://a.example)\\nAllowed`.");
});

test("a post that is full still shows its outcome", async () => {
  const { bot, post, now } = await asked(({ plan }) => plan("word ".repeat(20)), {
    channel: { ...channel, partChars: 200 },
  });
  expect(post.text.length).toBeGreaterThan(185);
  await bot.chat.press(post, "Approve");
  await pass();
  expect(now()).toMatchObject({
    text: expect.stringMatching(/word.*Approved by `Ada`.$/s),
    buttons: [],
  });
});
