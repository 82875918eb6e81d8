import { decodeEntry } from "@turnkeeper/core/adapter";
import { expect, test, vi } from "vitest";
import { BOB, createHook, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };
const TEAM_ID = "memory:bot:team";
const BYSTANDER = { chat: "team", sender: BOB, callsBot: false };
const file = (name) => ({ name, mimeType: "text/plain", data: Buffer.from(name) });

async function script({ input, call }) {
  const request = input.slice(input.lastIndexOf("<chat-message"));
  if (request.includes("Recall")) await call("recall", { query: "heron" });
  return request.includes("Run the tests")
    ? { outcome: "completed", text: "Started.", background: ["npm test"] }
    : "Fine.";
}

/** Each step takes a minute, since a runner tells sessions apart by time. */
async function scene(options = {}, run = script) {
  let inbox = null;
  const hook = { ...createHook(), sessionErased: vi.fn() };
  const bot = await startScene(run, {
    hooks: [hook],
    wrapChannel: (it) => ({
      ...it,
      listen: (connect, report) => it.listen(async (me) => (inbox = await connect(me)), report),
    }),
    ...options,
  });
  return {
    bot,
    hook,
    say: (text, message = TEAM) => bot.say(text, message).then((id) => pass(MINUTE).then(() => id)),
    async remove(...ids) {
      await inbox.deleted(TEAM, ids);
      for (const ms of [SECOND, SECOND, MINUTE]) await pass(ms);
    },
    sessions: () => JSON.stringify([...bot.runner.sessions.values()]),
    journal: async () => JSON.stringify(await bot.store.read(TEAM_ID)),
    resumed: () => bot.runner.requests.at(-1).history.length > 0,
  };
}

const workspace = (settings = {}) =>
  scene({ channel: { admins: ["ada"], chats: [{ id: "team", profile: "code", ...settings }] } });

test.each([
  ["by default", {}, true],
  ["with unaddressed: context", { unaddressed: "context" }, false],
])("a bystander's deletion spares files and background work %s", async (_, settings, keeps) => {
  const { bot, say, remove, sessions, journal, resumed } = await workspace(settings);
  const lunch = await say("lunch?", BYSTANDER);
  await say("Run the tests", { ...TEAM, files: [file("plan.txt")] });
  await remove(lunch);
  expect(await journal()).not.toContain("lunch");
  await say("Still going?");
  expect(resumed()).toBe(true);
  await say("Run the tests");

  bot.runner.finishBackground(() => "They pass.");
  for (const ms of [SECOND, SECOND, MINUTE]) await pass(ms);
  expect(bot.texts()).toEqual(["Started.", "Fine.", "Started.", "They pass."]);
  expect([...bot.runner.files.keys()]).toEqual(["inbox/plan.txt"]);
  expect(sessions()).not.toContain("lunch");
  await say("And now?");
  expect(resumed()).toBe(keeps);
});

test("a bystander's refused request costs no session when it is deleted", async () => {
  const { say, remove, resumed } = await workspace();
  const id = await say("hi", { ...BYSTANDER, callsBot: true });
  await say("Hello");
  await remove(id);
  await say("Well?");
  expect(resumed()).toBe(true);
});

test("a bystander's message that an admin quoted does cost the session", async () => {
  const { say, remove, sessions } = await workspace();
  const id = await say("the code is heron", BYSTANDER);
  await say("Look", { ...TEAM, replyTo: id, callsBot: true });
  expect(sessions()).toContain("heron");
  await remove(id);
  expect(sessions()).toBe("[]");
});

test("a deleted message takes its own saved file, also while background work goes on", async () => {
  const { bot, say, remove } = await workspace();
  const id = await say("Here", { ...TEAM, files: [file("wrong.txt")] });
  await say("Run the tests", { ...TEAM, files: [file("right.txt")] });
  await remove(id);
  expect([...bot.runner.files.keys()]).toEqual(["inbox/right.txt"]);
  expect(bot.texts()).toEqual(["Fine.", "Started."]);
});

test("/new erases a session that was waiting for its background work", async () => {
  const { say, remove, sessions, resumed } = await scene();
  const id = await say("the code is heron");
  await say("Run the tests");
  await remove(id);
  for (const text of ["/new", "Hello", "Again"]) await say(text);
  expect([sessions().includes("heron"), resumed()]).toEqual([false, true]);
});

test("a deletion from before /new takes that session and its memory, and no other", async () => {
  const { bot, hook, say, remove, sessions, resumed } = await scene();
  for (const text of ["first", "/new", "before"]) await say(text);
  const id = await say("the code is heron");
  for (const text of ["/new", "third", "/new", "fourth"]) await say(text);
  await remove(id);
  expect(sessions().match(/first|heron|third|fourth/g)).toEqual(["first", "third", "fourth"]);
  expect(hook.sessionErased.mock.calls.map(([session]) => session)).toMatchObject([
    {
      lines: [{ text: "before" }, { text: "Fine." }, { text: "Fine." }],
      gaps: [{ index: 2, role: "user", partial: false }],
    },
  ]);
  await bot.restart();
  await say("Well?");
  expect(resumed()).toBe(true);
});

test.each([
  ["recall showed it", (say) => say("Recall")],
  ["somebody quoted it", (say, id) => say("Look", { ...TEAM, replyTo: id, callsBot: true })],
])("a later session goes too if %s", async (_, show) => {
  const { bot, say, remove, resumed } = await scene();
  const id = await say("the code is heron");
  await say("/new");
  await show(say, id);
  for (const text of ["/new", "untouched", "/new"]) await say(text);
  await show(say, id);
  await remove(id);
  expect([...bot.runner.sessions.values()].map((it) => JSON.stringify(it))).toEqual([
    expect.stringContaining("untouched"),
  ]);
  await say("Well?");
  expect(resumed()).toBe(false);
  expect(bot.reported("session-dropped")).toEqual([]);
});

test("talk and posts that came after the last turn cost no session", async () => {
  const { bot, say, remove, journal, resumed } = await scene();
  await say("Hello");
  await remove(await say("the code is heron", BYSTANDER));
  await bot.replies.post(bot.channel, { ...TEAM, key: "code", text: "heron again" });
  await pass(SECOND);
  await remove(bot.chat.posts().at(-1).id);
  await say("Well?");
  expect([resumed(), (await journal()).includes("heron")]).toEqual([true, false]);
});

test("the bot's deleted answer leaves its session", async () => {
  const { bot, say, remove, sessions, journal } = await scene({}, () => "It is heron.");
  await say("The code?");
  await remove(bot.chat.posts()[0].id);
  expect([sessions(), (await journal()).includes("heron")]).toEqual(["[]", false]);
});

test("a deleted command loses its argument", async () => {
  const { say, remove, journal } = await scene();
  await remove(await say("/memory forget heron"));
  expect(await journal()).not.toContain("heron");
});

test("a message that lies further back than intake looks is erased, and an unknown one costs nothing", async () => {
  const { bot, say, remove, sessions, journal, resumed } = await scene();
  const id = await say("the code is heron");
  await say("/new");
  const at = Date.now();
  const filler = { type: "part-ended", at, reply: 0, part: 0, outcome: "sent" };
  for (let count = 0; count < 5000; count += 1) await bot.store.record(TEAM_ID, `${count}`, filler);
  await say("Hello");
  for (const deleted of ["unknown", id]) {
    await remove(deleted);
    for (let ticks = 0; ticks < 60; ticks += 1) await pass(SECOND);
  }
  await say("Well?");
  expect([resumed(), `${sessions()}${await journal()}`.includes("heron")]).toEqual([true, false]);
});

test("a deletion that the platform tells of twice costs one session", async () => {
  const { say, remove, resumed } = await scene();
  const id = await say("the code is heron");
  await remove(id);
  await say("Hello");
  await remove(id, "another");
  await say("Well?");
  expect(resumed()).toBe(true);
});

test("a hook that was still writing hears of the deletion afterwards", async () => {
  const { bot, hook, say, remove } = await scene();
  let written = [];
  hook.sessionEnded.mockImplementation(async ({ lines }) => {
    await new Promise((resolve) => setTimeout(resolve, 30 * SECOND));
    written = lines;
  });
  hook.sessionErased.mockImplementation(({ lines }) => {
    written = lines;
  });
  const id = await say("the code is heron");
  await bot.say("/new", TEAM);
  await remove(id);
  await pass(SECOND);
  expect(written.map(({ text }) => text)).toEqual(["Fine."]);
});

test("a deleted answer to the model's question leaves the session and the state", async () => {
  const { bot, say, remove, sessions } = await scene({}, async ({ question }) =>
    question("The code?", ["a", "b"]).then(() => "Fine."),
  );
  await say("Ask me");
  const id = await say("heron", { ...TEAM, replyTo: bot.chat.posts().at(-1).id, callsBot: true });
  expect(bot.runner.requests).toHaveLength(1);
  await remove(id);
  expect([sessions(), JSON.stringify(await bot.store.load(TEAM_ID)).includes("heron")]).toEqual([
    "[]",
    false,
  ]);
});

test("work that a run starts after the deletion is spared too", async () => {
  const { bot, say, remove } = await scene({ progress: false }, ({ wait }) =>
    wait(5 * MINUTE).then(() => ({ outcome: "completed", text: "Started.", background: ["make"] })),
  );
  const id = await say("lunch?", BYSTANDER);
  await say("Run the tests");
  await remove(id);
  for (const ms of [5 * MINUTE, SECOND, SECOND]) await pass(ms);
  bot.runner.finishBackground(() => "They pass.");
  await pass(SECOND);
  expect(bot.texts()).toEqual(["Started.", "They pass."]);
});

test("a deleted answer's preview goes with it", async () => {
  const { bot, say, remove, journal } = await scene({ preview: true }, async ({ draft, wait }) => {
    draft("It is heron, as I said");
    return wait(20 * SECOND).then(() => "It is heron, as I said before.");
  });
  await say("The code?");
  expect(await journal()).toContain('"source":"preview"');
  await remove(bot.chat.posts()[0].id);
  expect(await journal()).not.toContain("heron");
});

test("the rest of a long answer is not sent once its first part is deleted", async () => {
  const { bot, say, remove, journal } = await scene({}, () => "heron ".repeat(2000));
  const later = { outcome: "later", retryAfterMs: 5 * MINUTE, reason: "busy" };
  bot.chat.onSend(() => (bot.chat.posts().length > 0 ? later : undefined));
  await say("The code?");
  await remove(bot.chat.posts()[0].id);
  bot.chat.onSend(undefined);
  await pass(10 * MINUTE);
  expect(await journal()).not.toContain("heron");
  expect(bot.chat.posts()).toHaveLength(1);
});

test("recall does not show a message that is deleted while it searches", async () => {
  let duringSearch = async () => {};
  let shown = "";
  const wrapStore = (store) => ({
    ...store,
    read: (id, range) =>
      store.read(id, range).then(async (entries) => {
        if (range?.types?.includes("imported") && range.newestFirst) await duringSearch();
        return entries;
      }),
  });
  const { bot, say } = await scene({ wrapStore }, async ({ input, call }) => {
    if (input.includes("Recall")) shown = (await call("recall", { query: "code" })).text;
    return "Fine.";
  });
  await say("the code changes daily");
  const id = await say("the code is heron");
  await say("/new");
  duringSearch = async () => {
    duringSearch = async () => {};
    await bot.chat.delete(id);
    await new Promise((resolve) => setTimeout(resolve, SECOND));
  };
  await say("Recall");
  expect(shown.match(/daily|heron/g)).toEqual(["daily"]);
});

test("a deletion that an earlier release finished costs no session after the upgrade", async () => {
  const { bot, say, remove, resumed } = await scene();
  await remove(await say("the code is heron"));
  await say("Hello");
  const entries = await bot.store.read(TEAM_ID, { types: ["deleted", "erased", "erasure-ended"] });
  const [deleted, ...rest] = entries;
  const ended = rest.find(({ job }) => job === deleted.seq);
  const { at, ids, seqs } = deleted;
  const old = (seq, entry) => decodeEntry(seq, JSON.stringify({ v: 2, at, ...entry }));
  await bot.store.rewrite(TEAM_ID, {
    replace: [
      old(deleted.seq, { type: "deleted", ids, seqs }),
      old(ended.seq, { type: "erasure-ended", job: deleted.seq }),
    ],
    remove: rest.filter((it) => it !== ended).map(({ seq }) => seq),
  });
  await bot.restart();
  await say("Well?");
  expect(resumed()).toBe(true);
});
