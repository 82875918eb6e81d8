import { expect, onTestFinished, test, vi } from "vitest";
import { pass, SECOND, startScene } from "../../test/scene.js";

const toolOnly = { delivery: "message_tool_only" };
const NO_ANSWER = expect.stringContaining("no answer");

test("a final message ends the run, and is the whole answer", async () => {
  const bot = await startScene(async ({ call }) => {
    await call("message", { text: "Done.", final: true });
    await call("message", { text: "And more.", final: false });
  });
  await bot.say("Go");
  expect([bot.texts(), bot.inputs().length]).toEqual([["Done."], 1]);
});

test("the same words are posted once in a turn, and again in the next", async () => {
  const bot = await startScene(async ({ call }) => {
    await call("message", { text: "On my way.", final: false });
    await call("message", { text: "On  my\nway.", final: false });
    return "On my way.";
  });
  await bot.say("Come");
  expect(bot.texts()).toEqual(["On my way."]);
  await bot.say("Come now");
  expect(bot.texts()).toHaveLength(2);
});

test("a message call without a text is an error for the model", async () => {
  const bot = await startScene(
    async ({ call }) => `${(await call("message", { text: 1 })).isError}`,
  );
  await bot.say("Go");
  expect(bot.texts()).toEqual(["true"]);
});

test("thinking in a message call stays private", async () => {
  const text = "<thinking>Hm</thinking>\nYes.";
  const bot = await startScene(({ call }) => call("message", { text, final: true }));
  await bot.say("Well?");
  expect(bot.texts()).toEqual(["Yes."]);
});

test("an empty final message does not hide a later failure", async () => {
  const bot = await startScene(({ call, history }) =>
    history.length === 0
      ? call("message", { text: "NO_REPLY", final: true })
      : { outcome: "failed", failure: "overloaded" },
  );
  await bot.say("Well?");
  expect(bot.texts()).toEqual([expect.stringContaining("busy")]);
});

test("a silent model is nudged once, without the question again, and then the chat is told", async () => {
  const bot = await startScene(() => "NO_REPLY");
  await bot.say("Well?");
  expect(bot.texts()).toEqual([NO_ANSWER]);
  expect(bot.inputs()).toEqual([expect.any(String), expect.stringContaining("has not reached")]);
  expect(bot.inputs()[1]).not.toContain("Well?");
});

test("a run that ends empty posts what it wrote before", async () => {
  const bot = await startScene(async ({ write, call }) => {
    write("Forty minutes.");
    await call("recall", { query: "oven" });
    write(" ");
  });
  await bot.say("How long?");
  expect([bot.texts(), bot.inputs().length]).toEqual([["Forty minutes."], 1]);
});

test.each([
  [true, "Public."],
  [false, NO_ANSWER],
])("tool-only text is private until the nudge (postPlainText: %s)", async (postPlainText, post) => {
  const bot = await startScene(({ history }) => (history.length === 0 ? "Private." : "Public."), {
    ...toolOnly,
    replies: { postPlainText },
  });
  await bot.say("Well?");
  expect(bot.texts()).toEqual([post]);
});

test("tool-only text from before a message call is no reason to nudge", async () => {
  const bot = await startScene(async ({ write, call }) => {
    write("Private.");
    await call("message", { text: "Public.", final: false });
  }, toolOnly);
  await bot.say("Well?");
  expect([bot.texts(), bot.inputs().length]).toEqual([["Public."], 1]);
});

test.each([
  ["writes plain text", "Nobody asked me."],
  ["fails", { outcome: "failed", failure: "overloaded" }],
])("a room event in which the model %s shows nothing", async (_, answer) => {
  const bot = await startScene(() => answer, { unaddressed: "room_event" });
  await bot.say("Nice weather", { chat: "team", callsBot: false });
  expect([bot.texts(), bot.inputs().length]).toEqual([[], 1]);
});

test("a failure after the final message adds no notice", async () => {
  const bot = await startScene(undefined, {
    wrapRunner: (runner) => ({
      ...runner,
      async *run() {
        yield { type: "tool", name: "message", input: { text: "Hi", final: true }, respond() {} };
        yield { type: "end", outcome: "failed", failure: "crashed", detail: "" };
      },
    }),
  });
  await bot.say("Go");
  expect(bot.texts()).toEqual(["Hi"]);
});

async function drafting({ draft, wait }) {
  draft("<thinking>Hm</thinking>\nOnce upon");
  await wait(5 * SECOND);
  return "Once upon a time.";
}

test("a preview hides thinking, and becomes the answer", async () => {
  const bot = await startScene(drafting, { preview: true });
  await bot.say("A story");
  await pass(5 * SECOND);
  expect(bot.chat.posts()).toMatchObject([{ text: "Once upon a time.", earlier: ["Once upon"] }]);
});

test.each([
  ["before the turn ends", 2 * SECOND],
  ["after the turn ends", 0],
])("a preview is removed if the rerun sends only a file, which arrives %s", async (_, lingers) => {
  let runs = 0;
  const bot = await startScene(
    async (run) => {
      if (runs++ === 0) return drafting(run);
      const files = [{ name: "story.txt", text: "Once upon a time." }];
      await run.call("message", { text: "", files, final: !lingers });
      if (lingers) await run.wait(lingers);
      return "NO_REPLY";
    },
    { preview: true },
  );
  await bot.say("A story");
  expect(bot.texts()).toEqual(["Once upon"]);
  await bot.crash();
  if (!lingers) bot.chat.onSend(() => ({ outcome: "later", reason: "429", waitMs: SECOND }));
  await bot.restart();
  bot.chat.onSend(undefined);
  await pass(10 * SECOND);
  expect(bot.chat.posts()).toMatchObject([{ file: { name: "story.txt" } }]);
});

test("a room event has no preview", async () => {
  const bot = await startScene(drafting, { preview: true, unaddressed: "room_event" });
  await bot.say("Nice weather", { chat: "team", callsBot: false });
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual([]);
});

test("neither a failing listener nor failing typing costs an answer", async () => {
  const bot = await startScene(({ wait }) => wait(5 * SECOND).then(() => "Fine."), {
    wrapChannel: (channel) => ({ ...channel, typing: () => Promise.reject(new Error("no")) }),
  });
  const complaints = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => complaints.mockRestore());
  bot.reports.push = () => {
    throw new Error("The log is full.");
  };
  await bot.say("Hello");
  await pass(5 * SECOND);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(complaints).toHaveBeenCalled();
});
