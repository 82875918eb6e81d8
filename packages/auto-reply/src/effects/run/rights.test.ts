import { expect, test } from "vitest";
import { ADA, BOB, pass, SECOND, startScene } from "../../../test/scene.js";

const EXPIRED = "That request is no longer open.";
const channel = { admins: ["ada"] };
const TEAM = { chat: "team" };
const asking = async ({ ask }) => `Allowed: ${await ask("Bash")}`;
const choosing = async ({ question }) => `Got ${await question("Which?", ["Tea"])}`;
const isRerun = ({ input }) => input.includes("was interrupted");

test.each([
  ["Allow", asking],
  ["Approve", ({ plan }) => plan("1. Do it")],
])("whoever started the turn cannot press %s without being an admin", async (label, script) => {
  const bot = await startScene(script, { channel });
  await bot.say("Go", { ...TEAM, sender: BOB });
  expect(await bot.chat.press(bot.chat.posts()[0], label, BOB)).toBe("Only an admin can do that.");
});

test("an asker who has been blocked since cannot answer the choice", async () => {
  const bot = await startScene(choosing, { channel });
  await bot.say("Go", { ...TEAM, sender: BOB });
  await bot.say("/block bob", TEAM);
  expect(await bot.chat.press(bot.chat.posts()[0], "Tea", BOB)).toBe(
    "That question is for whoever asked me.",
  );
});

test.each([
  ["a forward", { forward: { author: "Eve" } }],
  ["talk that does not address the bot", { ...TEAM, callsBot: false }],
])("%s is no answer", async (_, message) => {
  const bot = await startScene(choosing, { channel, unaddressed: "room_event" });
  await bot.say("Go", { chat: message.chat ?? "ada" });
  await pass(10 * SECOND);
  await bot.say("Coffee", message);
  expect(bot.chat.posts().flatMap(({ buttons }) => buttons)).toEqual(["Tea"]);
});

test.each(["always", "3"])(
  "the action %s, which the post did not offer, allows nothing",
  async (action) => {
    let inbox = null;
    const wrapChannel = (inner) => ({
      ...inner,
      listen: (connect, report) => inner.listen(async (me) => (inbox = await connect(me)), report),
    });
    const bot = await startScene(asking, { channel, wrapChannel });
    await bot.say("Go", TEAM);
    const value = bot.chat.deliveries[0].buttons[0].value.replace("allow", action);
    expect(await inbox.press(TEAM, ADA, value)).toEqual({ accepted: false, text: EXPIRED });
  },
);

test("a press after /deny is late, also before a rerun has taken the answer", async () => {
  const bot = await startScene((run) => (isRerun(run) ? run.wait() : asking(run)), { channel });
  await bot.say("Go");
  const [post] = bot.chat.posts();
  await bot.crash();
  await bot.restart();
  await bot.say("/deny No");
  expect(await bot.chat.press(post, "Allow")).toBe(EXPIRED);
});

test("a press after the turn's end is late, also before the question is withdrawn", async () => {
  const wrapHold = (hold) => ({
    ...hold,
    append: (entries, ...rest) =>
      entries.some(({ type }) => type === "approval-settled")
        ? Promise.reject(new Error("down"))
        : hold.append(entries, ...rest),
  });
  const bot = await startScene((run) => (isRerun(run) ? "No need." : asking(run)), {
    channel,
    wrapHold,
  });
  await bot.say("Go");
  const [post] = bot.chat.posts();
  await bot.crash();
  await bot.restart();
  expect(await bot.chat.press(post, "Allow")).toBe(EXPIRED);
});

test("an approval that was used before a crash is asked for again", async () => {
  const bot = await startScene(
    async (run) => {
      const answer = await asking(run);
      return isRerun(run) ? answer : run.wait();
    },
    { channel },
  );
  await bot.say("Go");
  await bot.chat.press(bot.chat.posts()[0], "Allow");
  await pass();
  await bot.crash();
  await bot.restart();
  expect(bot.chat.posts().map(({ buttons }) => buttons)).toEqual([[], ["Allow", "Deny"]]);
});

test("sending a plan back does not end planning", async () => {
  const bot = await startScene(
    async ({ input, mode, plan }) =>
      input.includes("Fix") ? `${(await plan("1.")).approved}` : mode,
    { channel },
  );
  await bot.say("/mode plan");
  await bot.say("Fix it");
  await bot.chat.press(bot.chat.posts().at(-1), "Send back");
  await pass();
  await bot.say("And now?");
  expect(bot.texts().at(-1)).toBe("plan");
});

test("revoking one rule leaves the others", async () => {
  const bot = await startScene(
    async (run) =>
      run.input.includes("Go")
        ? `${(await run.permission("Bash", {}, ["a", "b"])).allowed}`
        : "Fine.",
    { channel },
  );
  await bot.say("Go");
  await bot.chat.press(bot.chat.posts()[0], "Always allow");
  await pass();
  await bot.say("/rules");
  await bot.say(`/rules revoke ${/r\d+/.exec(bot.texts().at(-1))[0]}`);
  await bot.say("Hi");
  expect(bot.runner.requests.at(-1).rules).toEqual(["b"]);
});
