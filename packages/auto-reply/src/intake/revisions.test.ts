import { expect, test } from "vitest";
import { BOB, createHook, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };
const TALK = { chat: "team", callsBot: false };
const slowly = ({ wait }) => wait(5 * SECOND).then(() => "Fine.");

/** A bot that can show all that is kept of the team's chat: prompt, recap, memory and recall. */
async function remembering(query, script = () => "Fine.", options = {}) {
  const hook = createHook();
  let recalled = "";
  const bot = await startScene(
    async (run) => {
      if (!run.input.includes("Recall")) return script(run);
      recalled = (await run.call("recall", { query })).text;
      return "Done.";
    },
    { hooks: [hook], ...options },
  );
  async function kept() {
    await bot.say("Well?", TEAM);
    await pass(MINUTE);
    const { history, input } = bot.runner.requests.at(-1);
    const session = [...history.map(({ text }) => text), input].join("\n");
    const recap = await bot.recap(TEAM);
    for (const text of ["/new", "Recall"]) await bot.say(text, TEAM);
    await pass(MINUTE);
    return { session, recap, memory: hook.recorded().flat().join("\n"), recalled };
  }
  return { bot, kept };
}

async function edit(bot, ...args) {
  await bot.chat.edit(...args);
  await pass();
}

test("an edit before the model has read the message leaves only the new text", async () => {
  const { bot, kept } = await remembering("meet");
  const id = await bot.say("we meet at five", TALK);
  await edit(bot, id, "we meet at six");
  await edit(bot, id, "we meet at seven");
  expect(bot.inputs()).toEqual([]);
  for (const text of Object.values(await kept()))
    expect(text.match(/we meet at \w+/g)).toEqual(["we meet at seven"]);
});

test("a session that had the old text is told of the change once, in its next turn", async () => {
  const { bot, kept } = await remembering("meet");
  const id = await bot.say("we meet at five", TEAM);
  await edit(bot, id, "we meet at seven");
  await pass(MINUTE);
  expect(bot.inputs()).toHaveLength(1);
  await bot.say("When?", TEAM);
  expect(bot.inputs()[1]).toMatch(/changed.*we meet at seven.*When\?/s);
  const { session, ...rest } = await kept();
  expect(session.match(/we meet at \w+/g)).toEqual(["we meet at five", "we meet at seven"]);
  for (const text of Object.values(rest))
    expect(text.match(/we meet at \w+/g)).toEqual(["we meet at seven"]);
});

test("a message that waits is answered with its new text", async () => {
  const bot = await startScene(slowly);
  await bot.say("Hello");
  await edit(bot, await bot.say("we meet at five"), "we meet at seven");
  await pass(MINUTE);
  expect(bot.inputs().map((input) => input.match(/five|seven/g))).toEqual([null, ["seven"]]);
});

test("an edit during the message's own turn reaches the next one", async () => {
  const bot = await startScene(slowly);
  await edit(bot, await bot.say("we meet at five"), "we meet at seven");
  await pass(MINUTE);
  await bot.say("When?");
  expect(bot.inputs().at(-1)).toContain("seven");
});

test("an edit back to the first text counts, and one that changes nothing does not", async () => {
  const bot = await startScene();
  const id = await bot.say("we meet at five");
  await edit(bot, id, "we meet at five");
  await bot.say("When?");
  for (const hour of ["seven", "five"]) await edit(bot, id, `we meet at ${hour}`);
  await bot.say("When?");
  expect(bot.inputs().map((input) => input.match(/five|seven/g))).toEqual([
    ["five"],
    null,
    ["five"],
  ]);
});

test.each(["context", "ignore", "room_event"])(
  "an edit that adds the mention gets one answer (unaddressed: %s)",
  async (unaddressed) => {
    const bot = await startScene(undefined, { unaddressed });
    const id = await bot.say("when do we meet?", TALK);
    await edit(bot, id, "@bot when do we meet?", { callsBot: true });
    expect(bot.inputs().at(-1)).toContain("@bot when do we meet?");
    await edit(bot, id, "@bot when do we all meet?");
    await bot.restart();
    await pass(MINUTE);
    expect(bot.chat.posts()).toMatchObject([{ text: "Fine.", replyTo: id }]);
  },
);

test.each([
  ["into a command", ["Hello", TEAM], ["/new"]],
  ["of a command", ["/status", TEAM], ["/new"]],
  ["of an answered message", ["@bot Hello", TEAM], ["@bot Hello again"]],
  ["by a bot", ["Hello", { ...TALK, fromBot: true }], ["@bot Hello", { callsBot: true }]],
  ["of a forward", ["Hello", { ...TALK, forward: {} }], ["@bot Hello", { callsBot: true }]],
])("an edit %s starts nothing", async (_, said, change) => {
  const bot = await startScene();
  const id = await bot.say(...said);
  const before = bot.texts();
  await edit(bot, id, ...change);
  await pass(MINUTE);
  expect(bot.texts()).toEqual(before);
});

const SECRET = "the code is heron";
const VOICE = { name: "voice.ogg", mimeType: "audio/ogg", data: new Uint8Array([1]) };

test.each([
  ["talk that the model has not read", (bot) => bot.say(SECRET, TALK)],
  ["a message that the session has", (bot) => bot.say(SECRET, TEAM)],
  ["a voice message", (bot) => bot.say("", { ...TEAM, files: [VOICE] })],
  [
    "an edited message",
    async (bot) => {
      const id = await bot.say("the code is", TEAM);
      await edit(bot, id, SECRET);
      await bot.say("Got it?", TEAM);
      return id;
    },
  ],
  [
    "a message that somebody quoted",
    async (bot) => {
      const id = await bot.say(SECRET, TALK);
      await bot.say("Oops", { ...TEAM, sender: BOB, quote: { id, name: "Ada", text: SECRET } });
      return id;
    },
  ],
  [
    "a post of the bot's",
    async (bot) => {
      await bot.replies.post(bot.channel, { ...TEAM, key: "code", text: SECRET });
      await pass();
      const { id } = bot.chat.posts()[0];
      return bot.say("Hm", TEAM).then(() => id);
    },
  ],
])("once deleted, %s reaches no later prompt, recap, memory or recall", async (_, say) => {
  let inbox = null;
  const { bot, kept } = await remembering("code heron", undefined, {
    transcribe: async () => SECRET,
    wrapChannel: (it) => ({
      ...it,
      listen: (connect, report) => it.listen(async (me) => (inbox = await connect(me)), report),
    }),
  });
  await bot.say("the code changes daily", TALK);
  const id = await say(bot);
  await inbox.deleted(TEAM, [id]);
  await bot.restart();
  for (const text of Object.values(await kept())) {
    expect(text).toContain("the code changes daily");
    expect(text).not.toContain("heron");
  }
});

test("a message deleted during its turn gets no answer, and no session keeps it", async () => {
  const { bot, kept } = await remembering("heron", slowly);
  await bot.say("Hello", TEAM);
  await pass(MINUTE);
  await bot.chat.delete(await bot.say(SECRET, TEAM));
  await pass(MINUTE);
  expect(bot.texts()).toEqual(["Fine."]);
  expect(JSON.stringify(await kept())).not.toContain("heron");
});

test("a deleted message stays in no session, though its run failed and was never bound", async () => {
  const { bot, kept } = await remembering("heron", ({ input }) =>
    input.includes("heron")
      ? { outcome: "failed", failure: "crashed", sessionId: undefined }
      : "Hi.",
  );
  await bot.say("Hello", TEAM);
  await bot.chat.delete(await bot.say(SECRET, TEAM));
  expect(JSON.stringify(await kept())).not.toContain("heron");
});

test.each([0, 1])(
  "talk that is deleted while turn %i reads it stays in no session",
  async (turn) => {
    const { bot, kept } = await remembering("heron", slowly);
    if (turn > 0) await bot.say("Hello", TEAM).then(() => pass(MINUTE));
    const id = await bot.say(SECRET, TALK);
    await bot.say("Hello", TEAM);
    await bot.chat.delete(id);
    await pass(MINUTE);
    expect(bot.texts()).toHaveLength(turn + 1);
    expect(JSON.stringify(await kept())).not.toContain("heron");
  },
);

test("a message deleted while it waits gets no turn, and costs no session", async () => {
  const bot = await startScene(slowly);
  await bot.say("Hello");
  await bot.chat.delete(await bot.say(SECRET));
  await pass(MINUTE);
  await bot.say("Well?");
  expect(bot.runner.requests.map(({ history }) => history.length)).toEqual([0, 2]);
  expect(bot.inputs().join()).not.toContain("heron");
});

test("the deletion of a status post or a notice costs no session", async () => {
  let inbox = null;
  const bot = await startScene(
    ({ activity, wait }) => {
      activity("Bash");
      return wait(10 * SECOND).then(() => "Fine.");
    },
    {
      wrapChannel: (it) => ({
        ...it,
        listen: (connect, report) => it.listen(async (me) => (inbox = await connect(me)), report),
      }),
    },
  );
  await bot.say("Hello", TEAM);
  await pass(6 * SECOND);
  await bot.say("/status", TEAM);
  const ids = bot.chat.posts().map(({ id }) => id);
  expect(ids).toHaveLength(2);
  await pass(MINUTE);
  await inbox.deleted(TEAM, ids);
  await bot.say("Well?", TEAM);
  expect(bot.runner.requests[1].history).toHaveLength(2);
});

test("the deletion of a command costs no session", async () => {
  const bot = await startScene();
  await bot.say("Hello");
  await bot.chat.delete(await bot.say("/status"));
  await bot.say("Well?");
  expect(bot.runner.requests[1].history).toHaveLength(2);
});
