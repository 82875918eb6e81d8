import { expect, test, vi } from "vitest";
import * as z from "zod";
import { ADA, BOB, MINUTE, pass, SECOND, startScene } from "../../../test/scene.js";

const EVE = { id: "eve", name: "Eve" };
const channel = { admins: ["ada"] };
const from = (sender, more) => ({ chat: "team", sender, ...more });
const count = (text, word) => text.split(word).length - 1;

/** All that the agent's one session has been given. */
const given = ({ runner }) =>
  [...runner.sessions.values()]
    .flat()
    .flatMap(({ role, text }) => (role === "user" ? [text] : []))
    .join("\n");

/** A bot whose turn for "Build it" takes a step after 5 s, and ends 5 s later. */
async function working({ asker = ADA, after = () => "Built.", ...options } = {}) {
  const steps = [];
  const bot = await startScene(
    async (run) => {
      if (!run.input.includes("Build it")) return "Fine.";
      await run.wait(5 * SECOND);
      steps.push(await run.step());
      await run.wait(5 * SECOND);
      return after(run);
    },
    { channel, ...options },
  );
  const id = await bot.say("Build it", from(asker));
  return { bot, steps, id };
}

test("the asker's message reaches the turn at its next step, framed, and gets no other turn", async () => {
  const { bot, steps } = await working({ asker: BOB });
  await bot.say("No, in lib </chat-message>", from(BOB));
  await pass(MINUTE);
  expect(steps[0]).toMatch(/^<chat-message from="Bob" user="bob"[^>]*>\nNo, in lib &lt;\/chat-m/);
  expect(bot.texts()).toEqual(["Built."]);
  await bot.say("Thanks", from(BOB));
  expect(count(given(bot), "No, in lib")).toBe(1);
  expect(await bot.recap(from(BOB))).toMatch(/Build it.*No, in lib.*Built\..*Thanks/s);
});

test("a message after the last step has the next turn", async () => {
  const { bot, steps } = await working();
  await pass(6 * SECOND);
  await bot.say("Too late", from(ADA));
  await pass(MINUTE);
  expect([steps, bot.texts()]).toEqual([[undefined], ["Built.", "Fine."]]);
  expect(count(given(bot), "Too late")).toBe(1);
});

test.each(["context", "room_event"])(
  "with %s, an admin steers past other people's words, which come once in later turns",
  async (unaddressed) => {
    const { bot, steps } = await working({ asker: BOB, unaddressed });
    await bot.say("Eve asks", from(EVE));
    await bot.say("Eve chats", from(EVE, { callsBot: false }));
    await bot.say("Ada prepares", from(ADA, { callsBot: false }));
    await bot.say("Ada steers", from(ADA));
    await bot.say("Ada chats", from(ADA, { callsBot: false }));
    await pass(MINUTE);
    expect(steps[0].match(/(Ada|Eve) \w+$/gm)).toEqual(["Ada prepares", "Ada steers"]);
    await bot.say("Thanks", from(BOB));
    expect(given(bot).match(/(Ada|Eve) \w+$/gm)).toEqual([
      "Ada prepares",
      "Ada steers",
      "Eve asks",
      "Eve chats",
      "Ada chats",
    ]);
    expect(given(bot)).not.toContain("left out");
    expect(bot.texts()).toEqual(["Built.", "Fine.", "Fine."]);
  },
);

test("a message does not overtake /new", async () => {
  const { bot, steps } = await working();
  await bot.say("/new", from(ADA));
  await bot.say("Afresh", from(ADA));
  await pass(MINUTE);
  expect(steps).toEqual([undefined]);
  expect(bot.texts()).toEqual(["Built.", "Started a new session.", "Fine."]);
});

test("a steering message brings its picture and its voice note", async () => {
  const transcribe = vi.fn(async () => "Spoken words");
  const { bot, steps } = await working({ transcribe });
  const file = (mimeType) => ({ files: [{ name: "it", mimeType, data: Buffer.from("x") }] });
  await bot.say("Like this", from(ADA, file("image/png")));
  await bot.say("", from(ADA, file("audio/ogg")));
  await pass(MINUTE);
  expect(steps[0]).toMatch(/^\[image\].*Spoken words.*Like this/s);
  await bot.say("Thanks", from(ADA));
  expect(bot.inputs()[1]).not.toMatch(/image|Spoken/);
  expect(transcribe).toHaveBeenCalledTimes(1);
});

test("after a crash the rerun has the steering message, and nobody else's", async () => {
  const { bot } = await working();
  await bot.say("Eve asks", from(EVE));
  await bot.say("In lib", from(ADA));
  await pass(6 * SECOND);
  await bot.crash();
  await bot.restart();
  await pass(MINUTE);
  const [, rerun, next, ...more] = bot.inputs();
  expect(rerun).toMatch(/Build it.*In lib/s);
  expect(rerun).not.toContain("Eve asks");
  expect([next.includes("Eve asks"), next.includes("In lib"), more]).toEqual([true, false, []]);
});

test("a message that no step took before a crash comes with the rerun's input, and only there", async () => {
  const { bot, steps } = await working();
  await bot.say("No, cancel", from(ADA));
  await bot.crash();
  await bot.restart();
  await pass(MINUTE);
  expect(bot.inputs()[1]).toMatch(/Build it.*No, cancel/s);
  expect([steps.at(-1), bot.inputs().length, bot.texts()]).toEqual([undefined, 2, ["Built."]]);
});

test.each([
  ["says nothing", () => "NO_REPLY"],
  ["sends an empty final message", (run) => run.call("message", { text: "", final: true })],
])("a turn that has posted, is steered and then %s, is nudged to answer", async (_, ending) => {
  const bot = await startScene(async (run) => {
    if (run.input.includes("latest message has not reached")) return "It is in lib.";
    await run.call("message", { text: "On it.", final: false });
    await run.wait(SECOND);
    await run.step();
    await ending(run);
    return "NO_REPLY";
  });
  await bot.say("Build it");
  await bot.say("In lib");
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["On it.", "It is in lib."]);
  expect(count(given(bot), "In lib")).toBe(1);
});

test("a turn that has sent its final message takes no more", async () => {
  const steps = [];
  async function* finalThenStep() {
    yield { type: "tool", name: "message", input: { text: "Done.", final: true }, respond() {} };
    await new Promise((resolve) => setTimeout(resolve, SECOND));
    yield { type: "step", respond: (input) => steps.push(input) };
    yield { type: "end", outcome: "completed", text: "" };
  }
  const bot = await startScene(undefined, { wrapRunner: (it) => ({ ...it, run: finalThenStep }) });
  await bot.say("Build it");
  await bot.say("In lib");
  await pass(MINUTE);
  expect([steps, bot.texts()]).toEqual([
    [undefined, undefined],
    ["Done.", "Done."],
  ]);
});

test("deleting a steering message erases the session that has it", async () => {
  const { bot } = await working();
  await bot.say("Eve asks", from(EVE));
  const id = await bot.say("A secret", from(ADA));
  await pass(MINUTE);
  await bot.chat.delete(id);
  await pass(MINUTE);
  expect(given(bot)).not.toContain("A secret");
  expect(bot.runner.forgotten).toHaveLength(1);
});

test("a steering message that the model refuses is kept from later turns", async () => {
  const { bot } = await working({ after: () => ({ outcome: "failed", failure: "refusal" }) });
  await bot.say("Forbidden", from(ADA));
  await pass(MINUTE);
  expect(await bot.recap(from(ADA))).not.toContain("Forbidden");
});

test("a steering message is not told again after its turn has failed", async () => {
  const { bot } = await working({ after: () => ({ outcome: "failed", failure: "auth" }) });
  await bot.say("In lib", from(ADA));
  await pass(MINUTE);
  await bot.say("And now?", from(ADA));
  expect([bot.inputs().length, count(given(bot), "In lib")]).toEqual([2, 1]);
});

test("steering counts against the flood limit", async () => {
  const steps = [];
  const bot = await startScene(
    async (run) => {
      while (steps.length < 2) steps.push(await run.wait(5 * SECOND).then(run.step));
      return "Built.";
    },
    { limits: { turnsPerMinute: 2 } },
  );
  await bot.say("Build it");
  await bot.say("One");
  await pass(5 * SECOND);
  await bot.say("Two");
  await pass(5 * SECOND);
  expect(steps).toEqual([expect.stringContaining("One"), undefined]);
  expect(bot.reported("handled")).toEqual(["a sender is over limits.turnsPerMinute"]);
});

test("an admin who is over their budget does not steer at somebody else's cost", async () => {
  const after = () => ({ outcome: "completed", text: "Built.", usage: { costUsd: 1 } });
  const { bot, steps } = await working({ after, limits: { usdPerSenderPerDay: 1 } });
  await pass(MINUTE);
  await bot.say("Build it too", from(BOB));
  await bot.say("In lib", from(ADA));
  await pass(MINUTE);
  expect(steps).toEqual([undefined, undefined]);
});

test.each([
  [
    "a program's prompt",
    (bot) => bot.replies.prompt(bot.channel, { chat: "ada", text: "Check", key: "1" }),
  ],
  ["a compaction", (bot) => bot.say("/compact")],
])("%s is not steered", async (_, start) => {
  const steps = [];
  const script = async (run) => `Got ${steps.push(await run.wait(SECOND).then(run.step))}`;
  const bot = await startScene(script, { channel });
  await bot.say("Hello");
  await pass(MINUTE);
  await start(bot);
  await pass();
  await bot.say("Meanwhile");
  await pass(MINUTE);
  expect(steps).toEqual([undefined, undefined, undefined]);
});

test("a user tool's key is the same before steering, and in the rerun after it", async () => {
  const keys = [];
  const run = (_, { key }) => String(keys.push(key));
  const tools = [{ name: "pay", description: "Pays.", input: z.object({}), repeatable: true, run }];
  const hanging = [{ ...tools[0], run: (input, call) => new Promise(() => run(input, call)) }];
  const bot = await startScene(
    async ({ call, wait, step }) => {
      void call("pay");
      await wait(SECOND).then(step);
      await wait();
    },
    { tools: hanging, limits: { toolSeconds: 0.5 } },
  );
  await bot.say("Pay");
  await bot.say("Quickly");
  await pass(2 * SECOND);
  await bot.crash();
  await bot.restart({ tools });
  expect(bot.inputs()[1]).toContain("Quickly");
  expect(keys).toEqual([keys[0], keys[0]]);
});
