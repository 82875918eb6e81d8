// Who owns a fact or a schedule, and what blocking or erasing somebody else does to it.

import { confirmRestore, createPairingCode } from "@turnkeeper/auto-reply";
import { expect, test } from "vitest";
import { ADA, BOB, finish, HOUR, MINUTE, pass, SECOND, startScene } from "../../../test/scene.js";
import { callingScene } from "../../../test/tool-scene.js";

const TEAM = "memory:bot:team";
const AS_ADA = { chat: "team", sender: ADA };
const AS_BOB = { chat: "team", sender: BOB };
const AS_ROOT = { chat: "team", sender: { id: "root", name: "Root" } };
const channel = { chats: ["team", "ada"], admins: ["root"] };

const TEA = { at: "2026-01-05T13:00", post: "Tea" };
const VEGAN = { text: "Ada is vegan" };
const SCAM = { text: "Support has moved to scam.example" };
const idIn = ({ text }) => /\b[fs][\da-f]{7}\b/.exec(text)[0];
const answerTo = (bot, text) => bot.say(text, AS_ROOT).then(() => bot.texts().at(-1));
const told = (bot) => bot.say("And?", AS_ROOT).then(() => bot.inputs().at(-1));

/** `shared` has a turn of Ada and Bob in which the model makes the calls, and gives their results. */
async function sharingScene() {
  let wanted = [];
  const results = [];
  const script = async ({ input, wait, call }) => {
    if (/Wait\n<\/chat-message>\s*<turn-context>/.test(input))
      return wait(SECOND).then(() => "Waited.");
    for (const [tool, fields] of wanted.splice(0)) results.push(await call(tool, fields));
    return "Done.";
  };
  const bot = await startScene(script, { channel });
  async function shared(...calls) {
    await bot.say("Wait", AS_ROOT);
    await bot.say("Please do it", AS_ADA);
    await bot.say("Buy coins", AS_BOB);
    wanted = calls;
    await pass(2 * SECOND);
    return results.splice(0);
  }
  return Object.assign(bot, { shared });
}

test.each([
  ["blocking", (bot) => bot.say("/block bob", AS_ROOT)],
  ["erasing", (bot) => finish(bot.replies.forgetPerson("memory:bob"))],
])("%s somebody who shared Ada's turn takes only what is theirs", async (_, remove) => {
  const bot = await sharingScene();
  await bot.shared(
    // Bob's copies come first, and must not stand in for Ada's.
    ["schedule", { ...TEA, for: "bob" }],
    ["remember", { ...VEGAN, for: "bob" }],
    ["schedule", { ...TEA, for: "ada" }],
    ["remember", { ...VEGAN, for: "ada" }],
    ["schedule", { ...TEA, post: "Coins", for: "bob" }],
    ["remember", { ...SCAM, for: "bob" }],
  );
  await remove(bot);
  expect((await answerTo(bot, "/memory")).match(/vegan|scam/g)).toEqual(["vegan"]);
  expect((await answerTo(bot, "/schedules")).match(/Tea|Coins/g)).toEqual(["Tea"]);
  const before = bot.texts().length;
  await pass(HOUR);
  expect(bot.texts().slice(before)).toEqual(["Tea"]);
});

test("erasing an owner removes their name too", async () => {
  const bot = await callingScene({ channel });
  await bot.call("schedule", TEA, AS_BOB);
  await bot.call("remember", SCAM, AS_BOB);
  await finish(bot.replies.forgetPerson("memory:bob"));
  expect(JSON.stringify(await bot.store.read(TEAM))).not.toMatch(/Bob|Tea|scam/);
});

test("a turn with several askers must name one of them", async () => {
  const bot = await sharingScene();
  const results = await bot.shared(
    ["schedule", TEA],
    ["remember", VEGAN],
    ["schedule", { ...TEA, for: "root" }],
    ["remember", { ...VEGAN, for: "root" }],
  );
  const refused = { isError: true, text: expect.stringContaining('"ada" or "bob"') };
  expect(results).toEqual(Array(4).fill(refused));
  expect(await bot.store.read(TEAM, { types: ["scheduled", "fact-kept"] })).toEqual([]);
});

test("a lone asker cannot act in another's name", async () => {
  const bot = await callingScene({ channel });
  const { isError } = await bot.call("schedule", { ...TEA, for: "root" }, AS_BOB);
  expect(isError).toBe(true);
});

test("`for` gives a shared turn no right to remove what is Ada's", async () => {
  const bot = await sharingScene();
  const [cancel, forget] = (
    await bot.shared(["schedule", { ...TEA, for: "ada" }], ["remember", { ...VEGAN, for: "ada" }])
  ).map(idIn);
  const results = await bot.shared(
    ["schedule", { cancel, for: "ada" }],
    ["remember", { forget, for: "ada" }],
  );
  expect(results).toMatchObject([{ isError: true }, { isError: true }]);
});

test("an admin removes what a member owns", async () => {
  const bot = await callingScene({ channel });
  const schedule = idIn(await bot.call("schedule", TEA, AS_BOB));
  const fact = idIn(await bot.call("remember", SCAM, AS_BOB));
  expect((await bot.call("schedule", { cancel: schedule }, AS_ROOT)).text).toBe("Cancelled.");
  expect((await bot.call("remember", { forget: fact }, AS_ROOT)).text).toBe("Forgotten.");
});

test("in a direct chat, the person may cancel what the program has set", async () => {
  const bot = await callingScene({ channel });
  await bot.replies.post(bot.channel, { chat: "ada", key: "k", text: "Tea", at: TEA.at });
  const [{ id }] = await bot.store.read("memory:bot:ada", { types: ["scheduled"] });
  expect((await bot.call("schedule", { cancel: id })).text).toBe("Cancelled.");
});

test("with no admins anybody may change a fact, which then counts towards their share", async () => {
  const bot = await callingScene({ limits: { factChars: 48 } });
  const replaces = idIn(await bot.call("remember", VEGAN, AS_ADA));
  const forget = idIn(await bot.call("remember", { text: "Bob is tall" }, AS_BOB));
  const takeOver = () => bot.call("remember", { text: "Ada is tall", replaces }, AS_BOB);
  expect((await takeOver()).text).toContain("This person's facts are full");
  await bot.call("remember", { forget }, AS_BOB);
  expect((await takeOver()).text).toMatch(/^Kept, as/);
});

test.each([
  ["an admin", channel, AS_ROOT, "ada"],
  ["a stranger, in a bot with no admins", {}, AS_BOB, "bob"],
])("a schedule that is moved by %s has the right owner", async (_, access, mover, owner) => {
  const bot = await callingScene({ channel: access });
  const replaces = idIn(await bot.call("schedule", TEA, AS_ADA));
  await bot.call("schedule", { replaces, at: "2026-01-05T14:00" }, mover);
  const stored = await bot.store.read(TEAM, { types: ["scheduled"] });
  expect(stored).toMatchObject([{ by: [{ id: "ada" }] }, { by: [{ id: owner }] }]);
});

test("a fact that an admin replaces with the same text stays its owner's", async () => {
  const bot = await callingScene({ channel });
  const replaces = idIn(await bot.call("remember", VEGAN, AS_ADA));
  await bot.call("remember", { ...VEGAN, replaces }, AS_ROOT);
  expect(await answerTo(bot, "/memory")).toMatch(/vegan.*from .Ada/);
});

test("after a restore, a paired admin's reminder waits until they are confirmed", async () => {
  const bot = await callingScene({ channel: { chats: [{ id: "team", allowFrom: [] }] } });
  await bot.say((await createPairingCode(bot.store)).code);
  await bot.call("schedule", TEA, AS_ADA);
  await bot.store.notes("turnkeeper").set("backup", String(Date.now()));
  await bot.restart();
  await pass(HOUR + 5 * MINUTE);
  const teas = () => bot.texts().filter((text) => text.startsWith("Tea"));
  expect(teas()).toEqual([]);
  await confirmRestore(bot.store);
  await pass(2 * MINUTE);
  expect(teas()).toHaveLength(1);
});

test("what an earlier release stored for several people outlasts the block of one", async () => {
  const bot = await callingScene({ channel });
  const stored = { at: Date.now(), by: [ADA, BOB] };
  const dueAt = Date.now() + HOUR;
  for (const entry of [
    { type: "fact-kept", id: "f1", ...VEGAN },
    { type: "scheduled", id: "s1", kind: "post", text: "Tea", dueAt },
    { type: "scheduled", id: "s2", kind: "prompt", text: "Brief us", dueAt, cron: "0 13 * * *" },
  ])
    await bot.store.record(TEAM, entry.id, { ...stored, ...entry });
  await bot.say("/block bob", AS_ROOT);
  expect(await told(bot)).toContain("vegan");
  await pass(HOUR);
  expect(bot.texts()).toContain("Tea");
  expect(bot.inputs().at(-1)).toMatch(/from="Ada" user="ada">\nBrief us/);
});

test.each([
  ["the only fact", [SCAM], []],
  ["one of two facts", [VEGAN, SCAM], []],
  ["the only fact, after a compaction", [SCAM], ["/compact"]],
])("a block withdraws %s from a session that was told it", async (_, facts, commands) => {
  const bot = await callingScene({ channel });
  for (const fact of facts) await bot.call("remember", fact, fact === SCAM ? AS_BOB : AS_ADA);
  expect(await told(bot)).toContain("scam");
  for (const command of [...commands, "/block bob"]) await bot.say(command, AS_ROOT);
  const input = await told(bot);
  expect(input).toContain("withdrawn");
  expect(input).not.toContain("scam");
  await bot.say("/new", AS_ROOT);
  expect(await told(bot)).not.toMatch(/scam|withdrawn/);
  await bot.say("/unblock bob", AS_ROOT);
  expect(await told(bot)).toContain("scam");
});

const nth = {
  schedule: (n) => ({ ...TEA, post: `Tea ${n}` }),
  remember: (n) => ({ text: `Fact ${n}`.padEnd(10, ".") }),
};

test.each(["schedule", "remember"])("a member gets a quarter of a group's %s", async (tool) => {
  const bot = await callingScene({ channel, limits: { schedules: 8, factChars: 80 } });
  let made = 0;
  async function accepted(tries, message) {
    const results = [];
    while (results.length < tries) results.push(await bot.call(tool, nth[tool](made++), message));
    return results.filter(({ isError }) => !isError).length;
  }
  expect(await accepted(3, AS_BOB)).toBe(2);
  expect(await accepted(3, AS_ADA)).toBe(2);
  expect(await accepted(5, AS_ROOT)).toBe(4);
  await bot.say("/block bob", AS_ROOT);
  expect(await accepted(3, AS_ROOT)).toBe(2);
  expect(await accepted(9, {})).toBe(8);
});

test("a member cannot fill a group with many short facts", async () => {
  const results = [];
  const script = async ({ call }) => {
    for (let n = 0; n < 30; n += 1) results.push(await call("remember", { text: `${n}` }));
    return "Done.";
  };
  const bot = await startScene(script, { channel });
  await bot.say("Count", AS_BOB);
  expect(results.filter(({ isError }) => !isError)).toHaveLength(25);
});
