import { expect, test, vi } from "vitest";
import { BOB, MINUTE, pass, SECOND, startScene } from "../../../test/scene.js";

const EXPIRED = "That request is no longer open.";
const WAITING = expect.stringContaining("will come to your message");
const EVE = { id: "eve", name: "Eve" };
const channel = { admins: ["ada"] };
const choosing =
  (multiple) =>
  async ({ question, input }) =>
    input.includes("Set it up")
      ? `Got ${await question("Which?", ["SQLite", { label: "Postgres", description: "A server" }, "Redis"], { multiple })}`
      : "Fine.";

/** Bob, who is no admin, asks. */
async function asked(script, options) {
  const bot = await startScene(script, { channel, ...options });
  await bot.say("Set it up", { chat: "team", sender: BOB });
  const post = bot.chat.posts().at(-1);
  async function press(label, by = BOB) {
    const told = await bot.chat.press(post, label, by);
    await pass();
    return told;
  }
  return { bot, post, press };
}

test("a choice is for whoever asked: a stranger's press and a second one change nothing", async () => {
  const { bot, post, press } = await asked(choosing(false));
  expect(post.text).toContain("**Postgres**: A server");
  expect(post.buttons).toEqual(["SQLite", "Postgres", "Redis"]);
  expect([await press("Redis", EVE), await press("Postgres"), await press("SQLite")]).toEqual([
    "That question is for whoever asked me.",
    "Chosen: Postgres",
    EXPIRED,
  ]);
  expect(bot.texts().slice(1)).toEqual(["Got Postgres"]);
});

test("several choices are ticked and cleared, through a crash too", async () => {
  const { bot, press } = await asked(choosing(true));
  for (const label of ["Redis", "Postgres", "SQLite"]) await press(label);
  await bot.crash();
  await bot.restart();
  expect(await press("Postgres")).toBe("So far: SQLite, Redis. Press Done to send it.");
  await press("Done");
  expect(bot.texts().slice(1)).toEqual(["Got SQLite, Redis"]);
});

test("a rerun is told what was answered, and the chat is not asked that again", async () => {
  const { bot, press } = await asked(async (run) => {
    const first = await choosing(false)(run);
    return `${first}, ${await run.question("Tests?", ["Yes", "No"])}`;
  });
  await press("Redis");
  await bot.crash();
  await bot.restart();
  expect(bot.inputs()[1]).toMatch(/answered this:\nWhich\?.*>\s*Redis\s*</s);
  await bot.chat.press(bot.chat.posts()[1], "Yes");
  await pass();
  expect(bot.texts().slice(2)).toEqual(["Got Redis, Yes"]);
});

test("a run that asks the same twice gets two answers", async () => {
  const { bot, press } = await asked(
    async (run) => `${await choosing(false)(run)}, ${await choosing(false)(run)}`,
  );
  await press("Redis");
  await bot.say("None", { chat: "team" });
  expect(bot.texts().slice(2)).toEqual(["Got Redis, Got None"]);
});

test("typed words answer it, and start no turn of their own", async () => {
  const { bot, press } = await asked(choosing(false));
  await bot.say("Oracle", { chat: "team", sender: EVE });
  await bot.say("MariaDB", { chat: "team", sender: BOB });
  expect(bot.texts().slice(1)).toEqual([WAITING, "Got MariaDB", "Fine."]);
  expect(await press("SQLite")).toBe(EXPIRED);
});

test("words from before the question could be seen are no answer to it", async () => {
  const bot = await startScene(choosing(false), { channel });
  bot.chat.onSend(() => ({ outcome: "later", reason: "429", waitMs: SECOND }));
  await bot.say("Set it up");
  await bot.say("And be quick");
  bot.chat.onSend(undefined);
  await pass(SECOND);
  await bot.chat.press(bot.chat.posts()[0], "Redis");
  await pass();
  expect(bot.texts().slice(1)).toEqual([WAITING, "Got Redis", "Fine."]);
});

test("of two open questions, a reply answers the one that it replies to", async () => {
  const { bot, post } = await asked(async ({ question }) =>
    String(await Promise.all([question("First?", ["a"]), question("Second?", ["b"])])),
  );
  await bot.say("two", { replyTo: post });
  await bot.say("one", { chat: "team" });
  expect(bot.texts().at(-1)).toBe("one,two");
});

test("nobody types while a question is open, and a late press is told so", async () => {
  const typing = vi.fn(async () => {});
  const { bot, press } = await asked(choosing(false), { wrapChannel: (it) => ({ ...it, typing }) });
  typing.mockClear();
  await pass(4 * MINUTE);
  expect(typing).not.toHaveBeenCalled();
  await pass(MINUTE);
  expect(await press("Redis")).toBe(EXPIRED);
  expect(bot.texts().at(-1)).toBe("Got undefined");
});

test("/stop closes a question", async () => {
  const { bot, press } = await asked(choosing(false));
  await bot.say("/stop", { chat: "team" });
  expect(await press("Redis")).toBe(EXPIRED);
  expect(bot.texts().slice(1)).toEqual(["Stopped."]);
});

test("a plan is sent back with /deny, and approving the next ends planning", async () => {
  const bot = await startScene(
    async ({ mode, plan }) => {
      if (mode !== "plan") return `Mode ${mode}`;
      const { feedback } = await plan("1. Fix it");
      return `Approved: ${(await plan(`2. ${feedback}`)).approved}`;
    },
    { channel },
  );
  await bot.say("/mode plan");
  await bot.say("Fix it");
  await bot.say("/deny Add tests");
  const post = bot.chat.posts().at(-1);
  expect(post.text).toMatch(/^2\. Add tests/);
  expect(await bot.chat.press(post, "Approve", BOB)).toBe("Only an admin can do that.");
  await bot.chat.press(post, "Approve");
  await bot.say("And now?");
  expect(bot.texts().slice(-2)).toEqual(["Approved: true", "Mode undefined"]);
});

test("a long plan comes as a file", async () => {
  const text = "1. Do it\n".repeat(1000);
  const { bot, post } = await asked(({ plan }) => plan(text));
  const { name, data } = bot.chat.posts()[0].file;
  expect([name, String(Buffer.from(data))]).toEqual(["plan.md", text]);
  expect(post.buttons).toContain("Approve");
});

test("/mode is an admin's, is kept, and holds only under its profile", async () => {
  let profile = "shop";
  const bot = await startScene(({ mode }) => `Mode ${mode}`, {
    channel,
    wrapChannel: (it) => ({ ...it, settings: ({ chat: id }) => ({ id, profile }) }),
  });
  await bot.say("/mode edits");
  await bot.say("/mode plan", { chat: "ada", sender: BOB });
  await bot.restart();
  await bot.say("Hi");
  profile = "bank";
  await bot.say("Hi");
  expect(bot.texts()).toEqual([
    expect.stringContaining("Mode: accept edits."),
    "Only an admin can do that.",
    "Mode acceptEdits",
    "Mode undefined",
  ]);
});
