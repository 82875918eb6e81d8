import { expect, test } from "vitest";
import { createHook, MINUTE, pass, SECOND, startScene } from "../../../test/scene.js";

const [BAKE, NOTHING] = ["Bake it for 40 minutes.", "Nothing more in our history."];
const CALLS = [
  ["recall", ({ call }) => call("recall", { query: "oven" })],
  ["a tool of the runner's", ({ activity }) => activity("Bash")],
  ["a tool that needs permission", ({ ask }) => ask("Bash")],
];

test.each(CALLS)(
  "text before %s is posted at once, and history and memory match the chat",
  async (_, useTool) => {
    const hook = createHook();
    const bot = await startScene(
      async (run) => {
        run.write(BAKE);
        await useTool(run);
        return run.wait(SECOND).then(() => NOTHING);
      },
      { hooks: [hook] },
    );
    await bot.say("How long?");
    expect(bot.texts()).toEqual([BAKE]);
    await pass(SECOND);
    expect(bot.texts()).toEqual([BAKE, NOTHING]);
    await bot.say("/new");
    expect(hook.recorded()).toEqual([["new", "How long?", BAKE, NOTHING]]);
  },
);

test("texts and message calls are posted in order, and a repeat is not", async () => {
  const bot = await startScene(async ({ write, call, activity }) => {
    write("One.");
    await call("message", { text: "Two.", final: false });
    write("Three.");
    await call("message", { text: "Three.", final: false });
    write("One.");
    activity("Bash");
    return "Three.";
  });
  await bot.say("Count");
  expect(bot.texts()).toEqual(["One.", "Two.", "Three."]);
});

test.each(["<thinking>Hm</thinking>", "NO_REPLY"])(
  "%s before a call is not posted",
  async (text) => {
    const bot = await startScene(({ write, activity }) => {
      write(text);
      activity("Bash");
      return NOTHING;
    });
    await bot.say("How long?");
    expect(bot.texts()).toEqual([NOTHING]);
  },
);

test.each([
  [{ delivery: "message_tool_only" }, {}],
  [{ unaddressed: "room_event" }, { chat: "team", callsBot: false }],
])("with %j, text before a call stays private", async (options, message) => {
  const bot = await startScene(async ({ write, call }) => {
    write("Private.");
    await call("recall", { query: "oven" });
    await call("message", { text: "Public.", final: true });
  }, options);
  await bot.say("How long?", message);
  expect(bot.texts()).toEqual(["Public."]);
});

test("a runner that does not tell of its own tools loses no text either", async () => {
  const bot = await startScene(
    ({ write, activity }) => {
      write(BAKE);
      activity("Bash");
      return NOTHING;
    },
    { wrapRunner: (it) => ({ ...it, run: (request) => it.run({ ...request, activity: false }) }) },
  );
  await bot.say("How long?");
  expect(bot.texts()).toEqual([`${BAKE}\n\n${NOTHING}`]);
});

test("a rerun does not post again what it wrote before a call", async () => {
  const bot = await startScene(({ write, activity, wait }) => {
    write(BAKE);
    activity("Bash");
    return wait(SECOND).then(() => NOTHING);
  });
  await bot.say("How long?");
  await bot.crash();
  await bot.restart();
  await pass(MINUTE);
  expect([bot.texts(), bot.inputs().length]).toEqual([[BAKE, NOTHING], 2]);
});

test("text that a runner gives after the final message is not posted", async () => {
  async function* run() {
    yield { type: "tool", name: "message", input: { text: BAKE, final: true }, respond() {} };
    yield { type: "text", text: "I have sent it." };
    yield { type: "activity", tool: "Bash", input: {} };
    yield { type: "end", outcome: "completed", text: "" };
  }
  const bot = await startScene(undefined, { wrapRunner: (runner) => ({ ...runner, run }) });
  await bot.say("How long?");
  expect(bot.texts()).toEqual([BAKE]);
});
