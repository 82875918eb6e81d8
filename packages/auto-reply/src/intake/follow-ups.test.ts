import { expect, test } from "vitest";
import { BOB, createHook, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const PHOTO = { name: "plant.png", mimeType: "image/png", data: new Uint8Array([1, 2, 3]) };
const PASTE = "Summarise: a long text";
const CUT = { mayBeCut: true };
const NEWS = ["Ferns cure colds", { forward: { author: "Daily Leaf" } }];
const thinking = ({ wait }) => wait(5 * SECOND).then(() => "Fine.");

async function sayBoth(bot, first, ms, second) {
  await bot.say(...first);
  await pass(ms);
  await bot.say(...second);
  await pass(MINUTE);
}

const CASES = [
  ["a split paste", [PASTE, CUT], 80, ["the end"], /Summarise.*the end/s],
  ["a question and its forward", ["is this true?"], 300, NEWS, /is this true.*Ferns cure/s],
  ["a forward and its question", NEWS, 700, ["is this true?"], /Ferns cure.*is this true/s],
  ["a photo and its question", ["", { files: [PHOTO] }], 700, ["which plant?"], /which plant/],
];

test.each(CASES)("%s get one answer, with all of it", async (_, first, ms, second, all) => {
  const bot = await startScene(thinking);
  await sayBoth(bot, first, ms, second);
  const { input, blocks } = bot.runner.requests.at(-1);
  expect([bot.texts(), input]).toEqual([["Fine."], expect.stringMatching(all)]);
  expect(blocks.filter(({ type }) => type === "image")).toHaveLength(first[1]?.files ? 1 : 0);
  // Only where nothing hinted at more has a run begun, to be taken back.
  expect(bot.inputs()).toHaveLength(second === NEWS ? 2 : 1);
});

test.each(CASES)("in a group, %s need only one mention", async (_, first, ms, second, all) => {
  const bot = await startScene(thinking);
  const inTeam = ([text, fields], callsBot) => [text, { ...fields, chat: "team", callsBot }];
  const mentionsFirst = first[1] === undefined || first[1] === CUT;
  await sayBoth(bot, inTeam(first, mentionsFirst), ms, inTeam(second, !mentionsFirst));
  expect([bot.texts(), bot.inputs().at(-1)]).toEqual([["Fine."], expect.stringMatching(all)]);
});

test("a paste of three parts is one turn", async () => {
  const bot = await startScene(thinking);
  await bot.say(PASTE, { ...CUT, chat: "team" });
  await pass(800);
  const rest = { chat: "team", callsBot: false };
  await sayBoth(bot, [PASTE, { ...rest, ...CUT }], 800, ["the end", rest]);
  expect(bot.inputs()).toEqual([expect.stringMatching(/Summarise.*Summarise.*the end/s)]);
});

test("a lone message starts its turn at once, and a lone photo within a second", async () => {
  const bot = await startScene();
  await bot.say("Hello");
  expect(bot.texts()).toHaveLength(1);
  await bot.say("", { sender: BOB, files: [PHOTO] });
  await pass(SECOND);
  expect(bot.texts()).toHaveLength(2);
});

test.each([
  ["an ordinary second message", 300, ["and another thing", { chat: "team" }]],
  ["a forward that comes much later", 4 * SECOND, ["", { chat: "team", files: [PHOTO] }]],
  ["somebody else's photo", 300, ["", { chat: "team", sender: BOB, files: [PHOTO] }]],
])("%s takes no turn back", async (_, ms, second) => {
  const bot = await startScene(thinking);
  await sayBoth(bot, ["is this true?", { chat: "team" }], ms, second);
  expect([bot.texts().length, bot.inputs().length]).toEqual([2, 2]);
});

test.each([
  ["has spoken", ({ call }) => call("message", { text: "Looking.", final: false }), {}],
  ["has used a tool of ours", ({ call }) => call("recall", { query: "fern" }), {}],
  ["has used a tool of its own", ({ activity }) => activity("Bash"), {}],
  ["has shown a preview", ({ draft }) => draft("Well, so"), { preview: true }],
  ["may have used a tool", () => {}, { wrapRunner: (it) => ({ ...it, reportsActivity: false }) }],
])("a turn that %s is not taken back", async (_, act, options) => {
  const bot = await startScene(async (run) => {
    if (run.history.length === 0) await act(run);
    return thinking(run);
  }, options);
  await sayBoth(bot, ["is this true?"], 300, NEWS);
  expect(bot.texts().filter((text) => text === "Fine.")).toHaveLength(2);
});

test("a turn that was taken back survives a crash, and is recorded once", async () => {
  const hook = createHook();
  const bot = await startScene(thinking, { hooks: [hook] });
  await bot.say("is this true?");
  await bot.say(...NEWS);
  await bot.crash();
  await bot.restart();
  await pass(MINUTE);
  await bot.say("/new");
  expect(hook.recorded()).toEqual([
    ["new", "is this true?", expect.stringContaining("Ferns cure colds"), "Fine."],
  ]);
});

test("a question is answered, though it goes on from a room event that is running", async () => {
  const bot = await startScene(thinking, { unaddressed: "room_event" });
  await bot.say("", { chat: "team", callsBot: false, files: [PHOTO] });
  await pass(2 * SECOND);
  await bot.say("which plant?", { chat: "team" });
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
});
