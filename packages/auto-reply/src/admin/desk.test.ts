import { adoptSession, takeToDesk } from "@turnkeeper/auto-reply";
import { expect, test, vi } from "vitest";
import {
  ADA,
  BOB,
  createHook,
  DIRECT,
  finish,
  HOUR,
  pass,
  SECOND,
  startScene,
} from "../../test/scene.js";

/** A terminal that the test types into. Its session's file is `lines`. */
function createTerminal() {
  const lines = [];
  let [isReserved, exit] = [false, undefined];
  const desk = {
    async reserve() {
      if (isReserved) throw new Error("Another terminal has this session.");
      isReserved = true;
      return () => {
        isReserved = false;
      };
    },
    isReserved: async () => isReserved,
    recall: async () => exit(0),
    handOver: async () => lines.length,
    open: () =>
      new Promise((resolve) => {
        exit = resolve;
      }),
    read: async (_, from) => lines.slice(from),
    copy: async () => "copy",
  };
  return {
    desk,
    isOpen: () => exit !== undefined,
    type(text, sessionId) {
      const said = { at: Date.now(), sessionId };
      lines.push(
        { role: "user", text, ...said },
        { role: "assistant", text: `Did ${text}`, ...said },
      );
    },
    close: () => exit(0),
    kill() {
      isReserved = false;
    },
  };
}

async function start(script, options) {
  const [terminal, hook] = [createTerminal(), createHook()];
  const wrapRunner = (runner) => ({ ...runner, desk: terminal.desk });
  const bot = await startScene(script, { wrapRunner, hooks: [hook], ...options });
  const visit = (machine = "local") => ({
    store: bot.store,
    runner: wrapRunner(bot.runner),
    conversation: DIRECT,
    machine,
    signal: new AbortController().signal,
    env: {},
  });
  await bot.say("Hi");
  return { bot, terminal, hook, visit };
}

const recalls = ({ input, call }) =>
  input.includes("Recall") ? call("recall", { query: "rename" }).then(({ text }) => text) : "Fine.";

test.each(["closes", "dies", "is stopped from the chat"])(
  "messages wait until the terminal %s, and its talk is recorded once",
  async (ending) => {
    const { bot, terminal, hook, visit } = await start(recalls, { session: { idleMinutes: 30 } });
    void takeToDesk(visit());
    await pass(SECOND);
    await expect(takeToDesk(visit())).rejects.toThrow("Another terminal");
    terminal.type("rename it");
    await pass(HOUR);
    await bot.say("Recall");
    await bot.replies.post(bot.channel, { chat: "ada", text: "A reminder", key: "r" });
    await pass(SECOND);
    expect(bot.texts().slice(1)).toEqual([
      expect.stringMatching(/^This session is now at the desk/),
      expect.stringMatching(/so your message waits/),
      "A reminder",
    ]);
    expect(bot.replies.health().ok).toBe(true);

    if (ending === "closes") terminal.close();
    else if (ending === "dies") terminal.kill();
    else await bot.say("/stop");
    await pass(3 * SECOND);
    const run = bot.runner.requests[1];
    expect(run.sessionId).toBeDefined();
    expect(run.input).toContain("A reminder");
    expect(run.input).not.toContain("rename it");
    expect(
      bot
        .texts()
        .at(-1)
        .match(/rename it/g),
    ).toHaveLength(2);
    expect(await bot.recap()).toContain('from="At the terminal"');
    await bot.say("/new");
    const [session, ...others] = hook.recorded();
    expect(session.filter((it) => it.endsWith("rename it"))).toEqual([
      "rename it",
      "Did rename it",
    ]);
    expect(others).toEqual([]);
  },
);

test("the chat's session is told what was said after the terminal had cleared it", async () => {
  const { bot, terminal, visit } = await start();
  void takeToDesk(visit());
  await pass(SECOND);
  terminal.type("rename it");
  terminal.type("test it", "cleared");
  terminal.close();
  await pass(3 * SECOND);
  await bot.say("Go on");
  expect(bot.inputs()[1].match(/(rename|test) it/g)).toEqual(["test it", "test it"]);
});

test("the terminal waits for the open turn, and then goes before the next", async () => {
  const slow = async ({ input, wait }) => {
    if (input.includes("Slow")) await wait(10 * SECOND);
    return "Fine.";
  };
  const { bot, terminal, visit } = await start(slow);
  await bot.say("Slow");
  void takeToDesk(visit());
  await bot.say("Next");
  await pass(9 * SECOND);
  expect(terminal.isOpen()).toBe(false);
  await pass(3 * SECOND);
  expect([terminal.isOpen(), bot.inputs().length]).toEqual([true, 2]);
});

test("a turn that was decided as a terminal took the session does not start", async () => {
  let beforeTurn = () => {};
  const wrapHold = (hold) => ({
    ...hold,
    async append(entries, ...rest) {
      if (entries[0]?.type === "turn-started") await beforeTurn();
      return hold.append(entries, ...rest);
    },
  });
  const { bot, terminal, visit } = await start(undefined, { wrapHold });
  beforeTurn = () => {
    beforeTurn = () => {};
    void takeToDesk(visit());
    return new Promise((resolve) => setTimeout(resolve, SECOND));
  };
  await bot.say("Next");
  await pass(3 * SECOND);
  expect([terminal.isOpen(), bot.inputs().length]).toEqual([true, 1]);
  terminal.close();
  await pass(3 * SECOND);
  expect(bot.inputs().at(-1)).toContain("Next");
});

test("another machine says where the session is, and guesses nothing", async () => {
  let machine = "local";
  const { bot, terminal, visit } = await start(undefined, {
    wrapHold: (hold) => ({ ...hold, machine }),
  });
  await expect(finish(takeToDesk(visit("other")))).rejects.toThrow("on another machine's disk");
  await pass(3 * SECOND);
  machine = "other";
  void takeToDesk(visit());
  await pass(SECOND);
  terminal.type("rename it");
  await bot.say("/stop");
  expect(bot.texts().at(-1)).toMatch(/^The terminal is on another machine/);
  terminal.close();
  await pass(SECOND);
  machine = "local";
  await bot.say("And now?");
  expect(bot.runner.requests.at(-1).sessionId).toBeUndefined();
  expect(bot.inputs().at(-1)).toContain("Did rename it");
});

test("what was said at the terminal is not recorded in a conversation that was forgotten", async () => {
  const { bot, terminal, visit } = await start();
  const done = takeToDesk(visit());
  await pass(SECOND);
  terminal.type("rename it");
  await finish(bot.replies.forget(DIRECT));
  terminal.close();
  await finish(done);
  expect(JSON.stringify(await bot.store.read(DIRECT))).not.toContain("rename");
});

test("an adopted session follows the chat's own, and adopting it again adds only what is new", async () => {
  const { bot, terminal, hook, visit } = await start();
  const adopt = () => finish(adoptSession({ ...visit(), file: "f", hooks: ["memory"] }));
  bot.runner.sessions.set("copy", []);
  terminal.type("one");
  await adopt();
  await bot.say("Go on");
  expect(bot.runner.requests.at(-1).sessionId).toBe("copy");
  expect(bot.inputs().at(-1)).not.toMatch(/Hi|Did one/);
  terminal.type("two");
  await adopt();
  await bot.say("/new");
  expect(hook.recorded()).toEqual([
    ["new", "Hi", "Fine."],
    ["new", "one", "Did one", "Go on", "Fine."],
    ["new", "two", "Did two"],
  ]);
});

test("a command that has to wait for the terminal says so, once", async () => {
  const { bot, terminal, visit } = await start();
  void takeToDesk(visit());
  await pass(SECOND);
  for (const text of ["/status", "/new", "/new"]) await bot.say(text);
  expect(bot.texts().slice(2)).toEqual([
    expect.stringMatching(/^Model: /),
    expect.stringMatching(/^`\/new` waits, because the session is at the desk/),
  ]);
  terminal.close();
  await pass(3 * SECOND);
  expect(bot.texts().at(-1)).toBe("Started a new session.");
});

test("erasing a person takes what was typed at the desk in each group in which they wrote", async () => {
  const { bot, terminal, hook, visit } = await start();
  hook.sessionErased = vi.fn();
  const forget = vi.spyOn(bot.runner, "forget");
  await bot.restart();
  const typedAt = Date.now();
  terminal.type("heron");
  await pass(HOUR);
  for (const chat of ["team", "other"]) {
    const conversation = `memory:bot:${chat}`;
    await finish(adoptSession({ ...visit(), conversation, file: "f", hooks: ["memory"] }));
    await bot.say("/new", { chat, sender: chat === "team" ? BOB : ADA });
  }
  await finish(bot.replies.forgetPerson("memory:bob"));

  const saidIn = async (chat) =>
    (await bot.store.read(`memory:bot:${chat}`, { types: ["desk-said"] })).map(({ text }) => text);
  expect(await saidIn("team")).toEqual(["", "Did heron"]);
  expect(await saidIn("other")).toEqual(["heron", "Did heron"]);
  expect(hook.sessionErased.mock.calls[0][0]).toMatchObject({
    lines: [{ text: "Did heron" }],
    gaps: [{ index: 0, role: "user" }],
  });
  // The agent's session was last written before its lines reached the journal.
  expect(forget.mock.calls[0][1].from).toBe(typedAt);
});

test("erasing a person also takes what an open terminal has yet to bring back", async () => {
  const { bot, terminal, visit } = await start();
  void takeToDesk(visit());
  await pass(SECOND);
  terminal.type("heron");
  await pass(SECOND);
  await finish(bot.replies.forgetPerson("memory:ada"));
  await pass(SECOND);
  terminal.type("swift");
  terminal.close();
  await pass(3 * SECOND);
  const said = await bot.store.read(DIRECT, { types: ["desk-said"] });
  expect(said.map(({ text }) => text)).toEqual(["", "Did heron", "swift", "Did swift"]);
});
