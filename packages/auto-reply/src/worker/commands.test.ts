import { expect, test } from "vitest";
import { BOB, pass, SECOND, startScene } from "../../test/scene.js";

const ADMINS_ONLY = "Only an admin can do that.";
const asBob = { chat: "team", sender: BOB };
const slowly = ({ wait }) => wait(SECOND).then(() => "Fine.");

/** A runner that gives `late` once it has been told to stop, as a real process may. */
const racing = (late) => (runner) => ({
  ...runner,
  async *run({ signal }) {
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    yield* late;
  },
});

test("/stop ends the run, and the turn is not run again", async () => {
  const bot = await startScene(slowly);
  await bot.say("Think hard");
  await bot.say("/stop");
  expect(bot.texts()).toEqual(["Stopped."]);
  await bot.restart();
  await pass(5 * SECOND);
  await bot.say("/stop");
  expect(bot.texts()).toEqual(["Stopped.", "There is nothing to stop."]);
  expect(bot.inputs()).toHaveLength(1);
});

test("after /stop, a late message, permission request or answer reaches nobody", async () => {
  const told = [];
  const respond = (answer) => told.push(answer);
  const wrapRunner = racing([
    { type: "text", text: "Late, before a call" },
    { type: "tool", name: "message", input: { text: "Late", final: false }, respond },
    { type: "permission", tool: "Bash", input: {}, respond },
    { type: "text", text: "Too late" },
    { type: "end", outcome: "completed", text: "Too late" },
  ]);
  const bot = await startScene(undefined, { wrapRunner, channel: { admins: ["ada"] } });
  await bot.say("Go");
  await bot.say("/stop");
  expect(bot.texts()).toEqual(["Stopped."]);
  expect(told).toMatchObject([{ isError: true, endsRun: true }, false]);
});

test("an answer that races with a shutdown is kept", async () => {
  const wrapRunner = racing([{ type: "end", outcome: "completed", text: "Just in time" }]);
  const bot = await startScene(undefined, { wrapRunner, shutdownSeconds: 1 });
  await bot.say("Go");
  await bot.restart({ wrapRunner: undefined });
  expect(bot.texts()).toEqual(["Just in time"]);
});

test("/stop during a download starts no run", async () => {
  const bot = await startScene(undefined, {
    wrapChannel: (channel) => ({ ...channel, download: () => new Promise(() => {}) }),
  });
  const files = [{ name: "a.png", mimeType: "image/png", data: Uint8Array.of(1) }];
  await bot.say("What is this?", { files });
  await pass(3 * SECOND);
  await bot.say("/stop");
  expect([bot.texts(), bot.inputs()]).toEqual([["Stopped."], []]);
});

test.each(["/new", "/reset", "/compact", "/model opus"])("%s is for admins", async (command) => {
  const bot = await startScene(undefined, { channel: { admins: ["ada"] } });
  await bot.say("Hello", asBob);
  await bot.say(command, asBob);
  await bot.say("Again", asBob);
  expect(bot.texts()).toEqual(["Fine.", ADMINS_ONLY, "Fine."]);
  expect(bot.runner.requests[1].model).toBeUndefined();
  expect(bot.runner.requests[1].history).toHaveLength(2);
});

test("somebody who is no admin cannot stop a turn that they share", async () => {
  const bot = await startScene(slowly, { channel: { admins: ["ada"] } });
  await bot.say("First", asBob);
  await bot.say("Second", asBob);
  await bot.say("Mine too", { chat: "team" });
  await pass(SECOND);
  await bot.say("/stop", asBob);
  await pass(SECOND);
  expect(bot.texts()).toEqual(["Fine.", ADMINS_ONLY, "Fine."]);
});

test("somebody who is no admin cannot stop another's turn", async () => {
  const bot = await startScene(slowly, { channel: { admins: ["root"] } });
  await bot.say("Mine", { chat: "team" });
  await bot.say("/stop", asBob);
  await pass(SECOND);
  expect(bot.texts()).toEqual([ADMINS_ONLY, "Fine."]);
});

test("with no admins, somebody outside allowFrom still cannot run a command", async () => {
  const channel = { chats: [{ id: "team", allowFrom: ["ada"] }] };
  const bot = await startScene(undefined, { channel });
  await bot.say("/new", asBob);
  await bot.say("/new", { chat: "team" });
  expect(bot.texts()).toEqual([ADMINS_ONLY, "Started a new session."]);
});

test("the flood limit holds for commands too", async () => {
  const bot = await startScene(undefined, { limits: { turnsPerMinute: 1 } });
  for (const text of ["/model", "/model", "/model"]) await bot.say(text);
  expect(bot.texts()).toEqual(["Model: `default`", expect.stringContaining("too many")]);
});

test("whoever has sent too many commands can still stop a turn", async () => {
  const bot = await startScene(slowly, { limits: { turnsPerMinute: 1 } });
  await bot.say("/help");
  await bot.say("Go");
  await bot.say("/stop");
  expect(bot.texts().slice(1)).toEqual(["Stopped."]);
});

test("/status passes a running turn, and sums the session's cost", async () => {
  const end = { outcome: "completed", text: "Fine.", usage: { costUsd: 0.25 } };
  const bot = await startScene(({ wait }) => wait(SECOND).then(() => end));
  for (const text of ["One", "Two"]) await bot.say(text).then(() => pass(SECOND));
  await bot.say("Three");
  await bot.say("/status");
  expect(bot.texts()[2]).toContain("$0.50");
});

test("/model outlives a restart and /new, and takes nothing that looks like a flag", async () => {
  const bot = await startScene();
  await bot.say("/model opus");
  await bot.say("/model --help");
  await bot.say("/new");
  await bot.restart();
  await bot.say("Hello");
  expect(bot.texts()[1]).toContain("not a model");
  expect(bot.runner.requests[0].model).toBe("opus");
});

test("/model suggests the runner's names, or else the operator's", async () => {
  const wrapRunner = (runner) => ({ ...runner, models: ["small", "large"] });
  const bot = await startScene(undefined, { wrapRunner });
  await bot.say("/model ?");
  await bot.restart({ models: ["small"] });
  await bot.say("/model large");
  expect(bot.texts()).toEqual([
    expect.stringContaining("Try small, large, default."),
    expect.stringContaining("Try small, default."),
  ]);
});

test("/compact needs a session, and does not make it miss what was said before", async () => {
  const bot = await startScene();
  await bot.say("/compact", asBob);
  await bot.say("Hello", asBob);
  await bot.say("Lunch at one", { ...asBob, callsBot: false });
  await bot.say("/compact", asBob);
  await bot.say("When?", asBob);
  expect(bot.texts()).toEqual([
    "There is nothing to compact yet.",
    "Fine.",
    "Compacted the session.",
    "Fine.",
  ]);
  expect(bot.inputs().slice(1)).toEqual(["/compact", expect.stringContaining("Lunch at one")]);
});
