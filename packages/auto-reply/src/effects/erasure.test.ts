import { createAutoReply, importHistory, usageReport } from "@turnkeeper/auto-reply";
import { emptyState, fold } from "@turnkeeper/core/internal";
import { memoryChannel, scriptedRunner } from "@turnkeeper/testkit";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import {
  ADA,
  BOB,
  createHook,
  finish,
  HOUR,
  MINUTE,
  pass,
  SECOND,
  startScene,
} from "../../test/scene.js";

const DAY = 24 * HOUR;
const TEAM = { chat: "team" };
const AS_BOB = { chat: "team", sender: BOB };
const TEAM_ID = "memory:bot:team";
const VOICE = { name: "voice.ogg", mimeType: "audio/ogg", data: new Uint8Array([1]) };
const transcribe = async () => "a spoken secret";

/** Calls the tool that the newest message names, as in `do remember {"text":"…"}`. */
async function obedient({ input, call }) {
  const [, tool, json] = [...input.matchAll(/(?:do (\w+) (\{.*?\})|And\?)/g)].at(-1) ?? [];
  if (tool) await call(tool, JSON.parse(json.replaceAll("&quot;", '"')));
  return "Fine.";
}
const order = (tool, input) => `do ${tool} ${JSON.stringify(input)}`;

/** The journals, checkpoints and CLI sessions. */
async function everything({ store, runner }) {
  const ids = await store.list({ limit: 99 });
  const journals = await Promise.all(ids.flatMap((id) => [store.read(id), store.load(id)]));
  return JSON.stringify([journals, [...runner.sessions.values()]]);
}

/** Bob leaves the word "secret" in every way that there is. */
async function leaveTraces(bot) {
  const first = await bot.say("my secret", AS_BOB);
  await bot.chat.edit(first, "my edited secret");
  await bot.say("Ada agrees", { replyTo: first, callsBot: true });
  await bot.say("Ada again", { ...TEAM, quote: { sender: "bob", name: "Bob", text: "secret" } });
  await bot.say(order("remember", { text: "a secret fact" }), AS_BOB);
  await bot.say(order("remember", { text: "Ada's fact" }), TEAM);
  await bot.say(order("schedule", { cron: "0 8 * * *", post: "a secret alarm" }), AS_BOB);
  for (const text of ["/memory", "/schedules", "/memory forget secret"])
    await bot.say(text, AS_BOB);
  await bot.say("", {
    ...AS_BOB,
    files: [{ name: "secret.txt", mimeType: "text/plain", data: Buffer.from("x") }],
  });
  await pass(5 * SECOND);
  const forward = await bot.say("a forwarded secret", {
    chat: "other",
    forward: { author: "Bob", authorId: "bob" },
  });
  await pass(5 * SECOND);
  await bot.say("Ada's comment", { replyTo: forward, callsBot: true });
  await bot.say("a direct secret", { sender: BOB });
  await bot.say("", { ...AS_BOB, files: [VOICE] });
  await bot.replies.post(bot.channel, { chat: "team", key: "long", text: "word ".repeat(900) });
  const old = { role: "user", text: "an imported secret", at: Date.now() - DAY };
  await importHistory(bot.store, "memory:bot:bob", [old]);
  await pass(SECOND);
}

const traces = async (bot) =>
  (await everything(bot)).match(/.{0,40}(secret|Bob)/g)?.join("\n") ?? null;

test("forgetPerson leaves nothing of one person, and all of the others", async () => {
  const hook = { ...createHook(), sessionErased: vi.fn() };
  const bot = await startScene(obedient, { hooks: [hook], transcribe });
  await leaveTraces(bot);
  expect(await traces(bot)).toContain("a spoken secret");
  await bot.say("/new", TEAM);
  await bot.say("a later secret", AS_BOB);
  await bot.say("Ada is alone here");
  await pass(SECOND);
  expect(await finish(bot.replies.forgetPerson("memory:bob"))).toEqual({
    conversations: 3,
    matches: [],
  });
  await pass();

  expect(await traces(bot)).toBeNull();
  expect(
    await bot.store.search(TEAM_ID, { terms: ["secret"], after: 0, before: 999, limit: 9 }),
  ).toEqual([]);
  const memory = JSON.stringify(hook.sessionErased.mock.calls);
  expect([memory.includes("Ada agrees"), memory.includes("secret")]).toEqual([true, false]);
  expect(await bot.recap({ chat: "other" })).toContain("s comment");
  expect(await bot.recap(TEAM)).toContain("s fact");
  expect(bot.runner.forgotten.map((it) => it.conversation)).not.toContain("memory:bot:ada");
  const posts = bot.texts().length;
  await pass(2 * DAY);
  expect(bot.texts()).toHaveLength(posts);
});

test("neither a redelivery nor a repeated edit brings an erased message back", async () => {
  const bot = await startScene();
  const id = await bot.say("my secret", AS_BOB);
  for (let count = 0; count < 200; count += 1)
    await bot.chat.say("chatter", { ...TEAM, callsBot: false });
  const sentAt = Date.now();
  await pass(SECOND);
  await finish(bot.replies.forgetPerson("memory:bob"));
  await bot.restart();
  await bot.say("my secret", { ...AS_BOB, id, sentAt });
  await bot.chat.edit(id, "my secret");
  await pass(MINUTE);
  expect([await traces(bot), bot.texts()]).toEqual([null, ["Fine."]]);
});

test.each([
  ["finishErasure", 1],
  ["record", 2],
  ["record", 3],
  ["record", 4],
  ["rewrite", 1],
  ["rewrite", 2],
])("a bot finishes an erasure that was killed at %s %i", async (method, n) => {
  let calls = -Infinity;
  const wrapStore = (store) => ({
    ...store,
    [method]: (...args) => (++calls >= n ? new Promise(() => {}) : store[method](...args)),
  });
  const bot = await startScene(obedient, { transcribe, wrapStore });
  await leaveTraces(bot);
  const posts = bot.texts().length;
  calls = 0;
  bot.replies.forgetPerson("memory:bob").catch(() => {});
  for (let ticks = 0; ticks < 200 && calls < n; ticks += 1) await pass(100);
  expect(calls).toBeGreaterThanOrEqual(n);
  await bot.crash();
  await bot.restart({ wrapStore: undefined });
  for (let ticks = 0; ticks < 60; ticks += 1) await pass(SECOND);
  expect([await traces(bot), bot.texts().length]).toEqual([null, posts]);
});

test("words under the person's name and no id stay until the operator picks them", async () => {
  const hook = { ...createHook(), sessionErased: vi.fn() };
  const bot = await startScene(undefined, { hooks: [hook] });
  const say = (text, message) => bot.say(text, { ...TEAM, ...message }).then(() => pass(MINUTE));
  await say("my secret", AS_BOB);
  await say("/new");
  await say("another id", { forward: { author: "Bob", authorId: "namesake" } });
  await say("a hidden secret", { forward: { author: "Bob" } });
  await say("a hidden namesake", { forward: { author: "Bob" } });
  await say("Look", { quote: { name: "Bob", text: "a quoted secret" } });
  await say("/new");
  const imported = { role: "user", speaker: "Bob", text: "an imported secret", at: Date.now() };
  await importHistory(bot.store, "memory:bot:old", [
    imported,
    { ...imported, speaker: "Eve", text: "Eve's" },
  ]);

  const { matches } = await finish(bot.replies.forgetPerson("memory:bob"));
  expect(matches.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "import: an imported secret",
    "forward: a hidden secret",
    "forward: a hidden namesake",
    "quote: a quoted secret",
  ]);
  const memory = () => hook.sessionErased.mock.calls.map(([{ id }]) => id);
  expect(new Set(memory()).size).toBe(1);
  await expect(bot.replies.forgetPerson("memory:bob", { also: [`${TEAM_ID}#1`] })).rejects.toThrow(
    "is no match",
  );

  const also = matches.filter(({ text }) => text.includes("secret")).map(({ id }) => id);
  const second = await finish(bot.replies.forgetPerson("memory:bob", { also }));
  expect(second.matches.map(({ text }) => text)).toEqual(["a hidden namesake"]);
  expect(new Set(memory()).size).toBe(2);
  const left = await everything(bot);
  expect(left).not.toContain("secret");
  for (const text of ["another id", "a hidden namesake", "Look", "Eve's"])
    expect(left).toContain(text);
});

test("forgetPerson takes only that person's saved files and sessions, and then purges", async () => {
  const calls = [];
  const noting =
    (store, name) =>
    (...args) =>
      store[name](...args).then(() => void calls.push(name));
  const bot = await startScene(undefined, {
    channel: { chats: [{ id: "team", profile: "code", allowFrom: "everyone" }] },
    wrapStore: (store) => ({
      ...store,
      rewrite: noting(store, "rewrite"),
      purge: noting(store, "purge"),
    }),
  });
  const files = (name) => [{ name, mimeType: "text/plain", data: Buffer.from("x") }];
  for (const [text, message] of [
    ["earlier", { ...TEAM, files: files("ada.txt") }],
    ["/new", { ...TEAM, sender: ADA }],
    ["my secret", { ...AS_BOB, files: files("bob.txt") }],
  ])
    await bot.say(text, message).then(() => pass(MINUTE));
  expect(bot.runner.files.size).toBe(2);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect([...bot.runner.files.keys()]).toEqual(["inbox/ada.txt"]);
  expect(JSON.stringify([...bot.runner.sessions.values()]).match(/earlier|secret/g)).toEqual([
    "earlier",
  ]);
  expect([calls[0], calls.at(-1)]).toEqual(["rewrite", "purge"]);
});

test("a list of facts that was not yet sent goes with an erasure, and an unsent answer does not", async () => {
  const bot = await startScene(obedient);
  await bot.say(order("remember", { text: "a secret fact" }), AS_BOB);
  bot.chat.onSend(() => ({ outcome: "later", retryAfterMs: MINUTE, reason: "busy" }));
  for (const text of ["/memory", "And?"]) await bot.say(text, TEAM);
  await pass(SECOND);
  await finish(bot.replies.forgetPerson("memory:bob"));
  await bot.crash();
  bot.chat.onSend(undefined);
  await bot.restart();
  for (const ms of [MINUTE, MINUTE]) await pass(ms);
  expect([await traces(bot), bot.texts()]).toEqual([null, ["Fine.", "Fine."]]);
});

test.each([
  ["forgetPerson", (bot) => bot.replies.forgetPerson("memory:ada")],
  ["forget", (bot) => bot.replies.forget("memory:bot:ada")],
  ["a deletion", (bot, id) => bot.chat.delete(id)],
])("%s also erases the session of a chat that `people` joins", async (how, erase) => {
  const bot = await startScene(obedient, { people: { ada: { memory: "ada", other: "a2" } } });
  const other = memoryChannel({ platform: "other" });
  await bot.replies.attach(other);
  const say = (text) =>
    other.say(text, { sender: { id: "a2", name: "A" } }).then(() => pass(MINUTE));
  const id = await bot.say("my secret diagnosis");
  if (how !== "a deletion") await bot.say(order("remember", { text: "a secret fact" }));
  for (const text of [order("recall", { query: "diagnosis" }), "/memory"]) await say(text);
  const { sessionId } = (await bot.store.read("other:bot:a2", { types: ["run-ended"] }))[0].bound;
  await finish(erase(bot, id));
  for (let ticks = 0; ticks < 10; ticks += 1) await pass(SECOND);
  expect([await traces(bot), bot.runner.sessions.has(sessionId)]).toEqual([null, false]);
  await say("And?");
  expect(bot.inputs().at(-1)).toContain("diagnosis");
});

test("a deletion leaves a joined chat alone that recalled only other messages", async () => {
  const bot = await startScene(obedient, { people: { ada: { memory: "ada", other: "a2" } } });
  const other = memoryChannel({ platform: "other" });
  await bot.replies.attach(other);
  await bot.say("my diagnosis");
  await other.say(order("recall", { query: "diagnosis" }), { sender: { id: "a2", name: "A" } });
  await pass(MINUTE);
  await bot.chat.delete(await bot.say("my secret"));
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(SECOND);
  const types = (await bot.store.read("other:bot:a2")).map(({ type }) => type);
  expect([types.includes("recalled"), types.includes("deleted")]).toEqual([true, false]);
});

test("before the journal is rewritten, the model gets no erased words, and later words are kept", async () => {
  let isHeld = true;
  const wrapStore = (store) => ({
    ...store,
    read: (id, range) =>
      isHeld && range?.after === 0 && range.before && !range.types
        ? new Promise(() => {})
        : store.read(id, range),
  });
  const bot = await startScene(undefined, { wrapStore });
  await bot.say("my secret", AS_BOB);
  await pass(SECOND);
  bot.replies.forgetPerson("memory:bob").catch(() => {});
  for (let ticks = 0; ticks < 10; ticks += 1) await pass(SECOND);
  await bot.say("a fresh start", AS_BOB);
  expect(await everything(bot)).toContain("my secret");
  expect(
    bot
      .inputs()
      .at(-1)
      .match(/secret|fresh/g),
  ).toEqual(["fresh"]);
  isHeld = false;
  await bot.crash();
  await bot.restart();
  for (let ticks = 0; ticks < 5; ticks += 1) await pass(MINUTE);
  expect([...new Set((await everything(bot)).match(/secret|fresh start/g))]).toEqual([
    "fresh start",
  ]);
});

test("somebody else's open question and unsent post stay whole", async () => {
  const bot = await startScene(({ question }) => question("Which?", ["SQLite", "Redis"]));
  await bot.say("my secret", { ...AS_BOB, callsBot: false });
  bot.chat.onSend(() => ({ outcome: "later", retryAfterMs: MINUTE, reason: "busy" }));
  await bot.say("Set it up", TEAM);
  await finish(bot.replies.forgetPerson("memory:bob"));
  const [asked] = await bot.store.read(TEAM_ID, { types: ["approval-asked"] });
  const [post] = await bot.store.read(TEAM_ID, { types: ["reply"] });
  expect(asked.form.choices).toEqual(["SQLite", "Redis"]);
  expect(post.text).toContain("Which?");
});

test("only the sessions that lost a line of this person's are given to the hooks", async () => {
  const hook = { ...createHook(), sessionErased: vi.fn() };
  const bot = await startScene(undefined, { hooks: [hook] });
  await bot.chat.delete(await bot.say("a typo", TEAM));
  await bot.say("/new", TEAM);
  await bot.say("my secret", AS_BOB);
  await bot.say("/new", TEAM);
  await pass(MINUTE);
  hook.sessionErased.mockClear();
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect(new Set(hook.sessionErased.mock.calls.map(([{ id }]) => id)).size).toBe(1);
});

const WORKSPACE = { chats: [{ id: "team", profile: "code", allowFrom: "everyone" }] };
const textFile = (name) => ({ name, mimeType: "text/plain", data: Buffer.from("x") });

test("a person's file that was saved only from a quote goes too", async () => {
  const bot = await startScene(undefined, { channel: WORKSPACE, unaddressed: "ignore" });
  const id = await bot.say("", { ...AS_BOB, callsBot: false, files: [textFile("bob.txt")] });
  const attachments = [{ kind: "file", name: "bob.txt", bytes: 1, ref: "file-1" }];
  const quote = { id, sender: "bob", name: "Bob", text: "", attachments };
  await bot.say("Read this", { ...TEAM, quote });
  await pass(MINUTE);
  expect(bot.runner.files.size).toBe(1);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect(bot.runner.files.size).toBe(0);
});

test("retention takes old saved files, and leaves younger ones", async () => {
  const bot = await startScene(undefined, { channel: WORKSPACE, retentionDays: 1 });
  await bot.say("Here", { ...TEAM, files: [textFile("old.txt")] });
  await days(0.75);
  await bot.say("Here", { ...TEAM, files: [textFile("young.txt")] });
  await days(0.75);
  expect([...bot.runner.files.keys()]).toEqual(["inbox/young.txt"]);
});

test("after forget, the same lines can be imported again, once", async () => {
  const bot = await startScene();
  const lines = [{ role: "user", text: "We meet on Fridays", at: Date.now() }];
  const added = async () => (await importHistory(bot.store, TEAM_ID, lines)).added;
  for (let round = 0; round < 3; round += 1) {
    expect([await added(), await added()]).toEqual([1, 0]);
    await finish(bot.replies.forget(TEAM_ID));
  }
});

test("an erasure stops the person's own turn, and lets another's finish", async () => {
  const bot = await startScene(({ wait }) => wait(9 * SECOND).then(() => "Fine."));
  await bot.say("my secret", { ...AS_BOB, callsBot: false });
  await bot.say("What did he say?", TEAM);
  for (const text of ["a secret", "a waiting secret"]) await bot.say(text, { sender: BOB });
  await pass(SECOND);
  await finish(bot.replies.forgetPerson("memory:bob"));
  await pass(MINUTE);
  expect(bot.chat.posts().map(({ place, text }) => [place.chat, text])).toEqual([
    ["team", "Fine."],
  ]);
  expect([await traces(bot), bot.inputs().length]).toEqual([null, 2]);
});

test("a second process leaves the transcript of a running turn to the bot", async () => {
  const bot = await startScene(({ wait }) => wait(MINUTE).then(() => "Fine."));
  await bot.say("my secret", { ...AS_BOB, callsBot: false });
  await bot.say("What did he say?", TEAM);
  await pass(SECOND);
  const runner = scriptedRunner(() => "");
  await finish(createAutoReply({ runner, store: bot.store }).forgetPerson("memory:bob"));
  expect([runner.forgotten, bot.texts()]).toEqual([[], []]);
  for (const ms of [MINUTE, SECOND]) await pass(ms);
  expect([await traces(bot), bot.texts()]).toEqual([null, ["Fine."]]);
});

test("a chat that is no longer listed is erased too", async () => {
  const bot = await startScene();
  await bot.say("my secret", AS_BOB);
  await bot.say("old talk");
  bot.chat.setAccess({ chats: [] });
  await pass(SECOND);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect(await traces(bot)).toBeNull();
  await pass(2 * DAY);
  await bot.restart({ retentionDays: 1 });
  await days(1);
  expect(await everything(bot)).not.toContain("old talk");
});

test("an unsent reply in an unlisted chat does not hold up retention", async () => {
  const bot = await startScene(({ call }) =>
    call("message", { text: "an old answer", files: [{ name: "old.txt", text: "old" }] }).then(
      () => "",
    ),
  );
  bot.chat.onSend(() => ({ outcome: "later", retryAfterMs: HOUR, reason: "busy" }));
  await bot.say("old talk");
  expect(await everything(bot)).toContain("an old answer");
  bot.chat.setAccess({ chats: [] });
  await bot.restart({ retentionDays: 1 });
  await days(2);
  expect(await everything(bot)).not.toMatch(/old talk|old answer|old\.txt/);
  expect(await bot.store.files("memory:bot:ada").list()).toEqual([]);
});

test("a long journal is never read in one piece during an erasure", async () => {
  let most = 0;
  const note = (entries) => {
    most = Math.max(most, entries.length);
    return entries;
  };
  const wrapStore = (store) => ({
    ...store,
    read: (...args) => store.read(...args).then(note),
    load: (...args) => store.load(...args).then((it) => ({ ...it, entries: note(it.entries) })),
  });
  const hooks = [{ ...createHook(), sessionErased: vi.fn() }];
  const bot = await startScene(undefined, { wrapStore, hooks });
  for (let id = 0; id < 1500; id += 1) {
    const message = { id: `${id}`, sender: BOB, text: "secret", sentAt: Date.now(), direct: false };
    await bot.store.record(TEAM_ID, `${id}`, {
      type: "message",
      at: Date.now(),
      message,
      wants: "context",
    });
  }
  await bot.say("/new", TEAM);
  await pass(SECOND);
  most = 0;
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect([await traces(bot), most]).toEqual([null, 1000]);
});

async function days(count) {
  for (let hours = 0; hours < count * 24; hours += 2) {
    await pass(2 * HOUR);
    for (let ticks = 0; ticks < 4; ticks += 1) await pass();
  }
}

test("retention erases old talk, keeps facts and schedules, and answers nothing again", async () => {
  const hook = { ...createHook(), expire: vi.fn() };
  const bot = await startScene(obedient, { retentionDays: 2, hooks: [hook] });
  const sentAt = Date.now();
  const id = await bot.say("ancient", TEAM);
  await bot.say(order("remember", { text: "We meet on Fridays" }), TEAM);
  await bot.say(order("schedule", { cron: "0 8 * * *", post: "Morning." }), TEAM);
  await importHistory(bot.store, TEAM_ID, [{ role: "user", text: "ancient", at: sentAt - DAY }]);
  await days(1.5);
  await bot.say("recent", TEAM);
  await days(1);
  await bot.crash();
  await bot.restart();
  await bot.say("ancient", { ...TEAM, id, sentAt });

  expect(await everything(bot)).not.toContain("ancient");
  expect(hook.expire.mock.calls.at(-1)[1]).toBeGreaterThan(sentAt);
  await days(1);
  expect(bot.texts().filter((text) => text !== "Fine.")).toEqual(Array(3).fill("Morning."));
  expect(bot.inputs()).toHaveLength(4);
  expect(await bot.recap(TEAM)).toMatch(/^(?=.*We meet on Fridays)(?=.*recent)/s);
});

test("with retention, journals and ledgers stop growing", async () => {
  const usage = { costUsd: 1 };
  const bot = await startScene(() => ({ outcome: "completed", text: "Fine.", usage }), {
    retentionDays: 1,
  });
  const sizes = [];
  for (let day = 0; day < 8; day += 1) {
    for (const sender of [ADA, BOB]) await bot.say("Hello", { ...TEAM, sender });
    await days(1);
    const ledgers = await usageReport(bot.store, { timeZone: "UTC" });
    sizes.push([(await bot.store.read(TEAM_ID)).length, ledgers.length]);
  }
  // A day adds over twenty entries.
  expect(sizes[7][0]).toBeLessThan(sizes[2][0] + 10);
  expect(sizes[7][1]).toBe(sizes[5][1]);
});

test("retention does not show facts to an account from which they were withheld", async () => {
  const session = { withholdOnAccountChange: true };
  const bot = await startScene(obedient, { retentionDays: 1, session });
  await bot.say(order("remember", { text: "We meet on Fridays" }));
  await bot.restart({ wrapRunner: (runner) => ({ ...runner, account: "other" }) });
  await bot.say("Hello");
  await days(2);
  // As after an upgrade, which drops the checkpoints.
  await bot.store.rewrite("memory:bot:ada", { replace: [], remove: [] });
  expect(await bot.recap()).not.toContain("Fridays");
});

test.each([1, 2, 3])(
  "each step of retention folds as the whole journal does (seed %i)",
  async (seed) => {
    const dice = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 999 }).values();
    const random = {
      pick: (choices) => choices[dice.next().value % choices.length],
      chance: (share) => dice.next().value < share * 1000,
    };
    const whole = new Map();
    const lasting = ({ facts, schedules, permissions, commands, queue, outbox, phase, turn }) => ({
      ...{ facts, schedules, permissions, commands, phase, turn: turn?.requests },
      ...{ requests: queue.requests, messages: queue.messages, direct: queue.direct },
      ...{ replies: outbox.replies, said: outbox.said },
    });
    const folds = [];
    const wrapStore = (store) => ({
      ...store,
      async rewrite(id, change) {
        if (id !== TEAM_ID) return store.rewrite(id, change);
        for (const entry of await store.read(id))
          if (!whole.has(entry.seq)) whole.set(entry.seq, entry);
        await store.rewrite(id, change);
        const left = (await store.read(id)).filter(({ seq }) => whole.has(seq));
        folds.push([left, [...whole.values()]].map((it) => lasting(fold(emptyState(), it))));
      },
    });
    const script = async (run) => {
      if (run.input.includes("slowly")) await run.wait(30 * MINUTE);
      return obedient(run);
    };
    const options = { retentionDays: 1, wrapStore, progress: false, channel: { admins: ["ada"] } };
    const bot = await startScene(script, options);
    const some = async (what) =>
      random.pick(fold(emptyState(), await bot.store.read(TEAM_ID))[what])?.id;
    const moves = [
      () => "Hello",
      () => "slowly",
      (n) => order("remember", { text: `fact ${n}` }),
      (n) =>
        order("schedule", {
          cron: `0 ${n % 24} * * *`,
          [random.pick(["post", "prompt"])]: `cron ${n}`,
        }),
      (n) =>
        order("schedule", { at: new Date(Date.now() + n * HOUR).toISOString(), post: `once ${n}` }),
      async () => `/memory forget ${await some("facts")}`,
      async () => `/schedules cancel ${await some("schedules")}`,
      () => random.pick(["/new", "/model opus", "/model default", "/mode plan", "/stop"]),
    ];
    for (let n = 1; n <= 60; n += 1) {
      await bot.say(await random.pick(moves)(n), TEAM);
      if (random.chance(0.1)) await bot.crash().then(() => bot.restart());
      if (random.chance(0.6)) await days(random.pick([1, 2, 3]) / 12);
    }
    expect(folds.length).toBeGreaterThan(5);
    for (const [trimmed, untouched] of folds) expect(trimmed).toEqual(untouched);
    const keys = bot.chat.deliveries.map(({ key }) => key);
    expect(keys).toEqual([...new Set(keys)]);
  },
);
