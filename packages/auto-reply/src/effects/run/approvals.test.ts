import { expect, test } from "vitest";
import { BOB, MINUTE, pass, SECOND, startScene } from "../../../test/scene.js";

const EXPIRED = "That request is no longer open.";
const channel = { admins: ["ada", "eve"] };
const asking = async ({ ask }) => ((await ask("Bash", { command: "ls" })) ? "Ran." : "Did not.");

const running = (command) => (run) =>
  run.permission("Bash", {}, [], { view: { kind: "command", command } });

async function asked(script = asking, options = {}) {
  const bot = await startScene(script, { channel, ...options });
  await bot.say("List the files", { chat: "team" });
  const press = async (post, label, by) => {
    const told = await bot.chat.press(post, label, by);
    await pass();
    return told;
  };
  return { bot, press, question: bot.chat.posts().at(-1) };
}

test.each([
  ["Allow", "Allowed.", "Ran."],
  ["Deny", "Denied.", "Did not."],
])("%s settles the call", async (label, told, answer) => {
  const { bot, press, question } = await asked();
  expect(question.text).toMatch(/Bash.*ls/s);
  expect(await press(question, label)).toBe(told);
  expect(bot.texts().at(-1)).toBe(answer);
});

test("somebody who is no admin cannot press", async () => {
  const { bot, press, question } = await asked();
  expect(await press(question, "Allow", BOB)).toBe("Only an admin can do that.");
  expect(bot.texts()).toHaveLength(1);
});

test("of two presses at once, the first counts and the second is told so", async () => {
  let inbox = null;
  const wrapChannel = (inner) => ({
    ...inner,
    listen: (connect, report) => inner.listen(async (me) => (inbox = await connect(me)), report),
  });
  const { bot } = await asked(asking, { wrapChannel });
  const { buttons } = bot.chat.deliveries[0];
  const press = (id, label) =>
    inbox.press({ chat: "team" }, { id, name: id }, buttons.find((b) => b.label === label).value);
  const presses = await Promise.all([press("ada", "Deny"), press("eve", "Allow")]);
  await pass();
  expect(presses.map(({ accepted }) => accepted)).toEqual([true, false]);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("a call that nobody answers is denied at its deadline", async () => {
  const { bot } = await asked(asking, { limits: { approvalSeconds: 30 } });
  await pass(29 * SECOND);
  expect(bot.texts()).toHaveLength(1);
  await pass(SECOND);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("a press after the deadline is refused, though the store has kept the timeout from being recorded", async () => {
  let isDown = false;
  const { bot, press, question } = await asked(asking, {
    limits: { approvalSeconds: 30 },
    wrapHold: (hold) => ({
      ...hold,
      append: (...args) => (isDown ? Promise.reject(new Error("down")) : hold.append(...args)),
    }),
  });
  isDown = true;
  await pass(31 * SECOND);
  expect(await press(question, "Allow")).toBe(EXPIRED);
  isDown = false;
  await pass(MINUTE);
  expect(bot.texts().at(-1)).toBe("Did not.");
});

test("an earlier question's button does not answer the next", async () => {
  const { bot, question } = await asked(async (run) => `${await asking(run)} ${await asking(run)}`);
  const { value } = bot.chat.deliveries[0].buttons.find(({ label }) => label === "Allow");
  await bot.chat.press(question, "Deny");
  await pass();
  expect(await bot.chat.press(question, "Allow")).toBe(EXPIRED);
  expect(bot.chat.deliveries.at(-1).buttons.map((button) => button.value)).not.toContain(value);
  await bot.chat.press(bot.chat.posts().at(-1), "Allow");
  await pass();
  expect(bot.texts().at(-1)).toBe("Did not. Ran.");
});

test.each(["crash", "stop"])("a question outlasts a %s, with the same buttons", async (end) => {
  const { bot, press, question } = await asked();
  await bot[end]();
  await bot.restart();
  expect(bot.inputs()[1]).toContain("make exactly the same call again");
  expect(await press(question, "Allow")).toBe("Allowed.");
  expect(bot.texts()).toEqual([`${question.text}\n\nAllowed by \`Ada\`.`, "Ran."]);
});

test("a press that comes before the rerun asks again counts, for one call", async () => {
  const { bot, press, question } = await asked(async (run) => {
    if (run.input.includes("was interrupted")) await run.wait(SECOND);
    return `${await asking(run)} ${await asking(run)}`;
  });
  await bot.crash();
  await bot.restart();
  expect(await press(question, "Allow")).toBe("Allowed.");
  await pass(SECOND);
  await press(bot.chat.posts()[1], "Deny");
  expect(bot.texts().slice(2)).toEqual(["Ran. Did not."]);
});

test("a question that ran out while the bot was down is asked afresh", async () => {
  const { bot, press, question } = await asked();
  await bot.crash();
  await pass(10 * MINUTE);
  await bot.restart();
  expect(await press(question, "Allow")).toBe(EXPIRED);
  await press(bot.chat.posts()[1], "Allow");
  expect(bot.texts().slice(2)).toEqual(["Ran."]);
});

test("an answer from before a crash allows no other call, and the chat is told", async () => {
  let command = "ls";
  const { bot, press, question } = await asked(async ({ permission }) =>
    JSON.stringify(await permission("Bash", { command }, ["Bash(ls)"])),
  );
  await bot.crash();
  command = "rm -r .";
  await bot.restart();
  await press(question, "Always allow");
  expect(bot.texts()).toHaveLength(2);
  await bot.say("/deny Not that", { chat: "team" });
  expect(bot.texts().slice(2)).toEqual([
    "Denied.",
    '{"allowed":false,"always":false,"reason":"Not that"}',
    expect.stringContaining("I was restarted while I waited"),
  ]);
  await bot.say("/rules", { chat: "team" });
  expect(bot.texts().at(-1)).toContain("Bash(ls)");
});

test.each([
  [
    "Bash",
    { kind: "command", command: "ls ```\u202e", options: { dangerouslyDisableSandbox: true } },
    "````sh\nls ```\\u202e\n````\n`dangerouslyDisableSandbox: true`",
  ],
  [
    "Edit",
    { kind: "change", path: "a.js", before: "a\nb\n", after: "a\nc\n", options: { all: true } },
    "`a.js`\n```diff\n a\n-b\n+c\n```\n`all: true`",
  ],
  [
    "Write",
    { kind: "change", path: "new.js", before: "", after: "a\nb\n" },
    "`new.js`\n```diff\n+a\n+b\n```",
  ],
  [
    "Write",
    { kind: "change", path: "old.js", before: "a\nb\n", after: "" },
    "`old.js`\n```diff\n-a\n-b\n```",
  ],
  ["Other", undefined, '```json\n{\n  "command": "ls"\n}\n```'],
])("all that a call of %s would do is shown", async (tool, view, shown) => {
  const { question } = await asked((run) => run.permission(tool, { command: "ls" }, [], { view }));
  expect(question.text).toBe(`May I run \`${tool}\` with this input?\n\n${shown}`);
});

test.each([
  ["many lines", `ls${"\n".repeat(40)}rm -r .`],
  ["one line of emoji", `echo ${"😀".repeat(900)}; rm -r .`],
])("a long command comes whole in a file: %s", async (_, command) => {
  const { bot, question } = await asked(running(command));
  expect(String(Buffer.from(bot.chat.posts()[0].file.data))).toBe(command);
  expect(question.text).toMatch(/…\n```\n\nAll of it is in the file above.$/);
  expect(question.text).not.toMatch(/\p{Surrogate}/u);
  expect(question.buttons).toEqual(["Allow", "Deny"]);
});

test("a call whose file was refused cannot be allowed", async () => {
  const bot = await startScene(running("ls\n".repeat(50)), {
    channel,
  });
  bot.chat.onSend(({ file }) => file && { outcome: "refused", reason: "no" });
  await bot.say("Go");
  expect(bot.chat.posts().flatMap(({ buttons }) => buttons)).toEqual([]);
  expect(bot.texts().at(-1)).toContain("could not get the file");
});

test("an admin's /deny gives the reason, and nobody else's does", async () => {
  const { bot } = await asked(
    async ({ permission }) => `Why: ${(await permission("Bash")).reason}`,
  );
  await bot.say("/deny Bob's reason", { chat: "team", sender: BOB });
  expect(bot.texts().slice(1)).toEqual(["Only an admin can do that."]);
  await bot.say("/deny Use git ls-files", { chat: "team" });
  expect(bot.texts()[3]).toBe("Why: Use git ls-files");
});

test("Always allow shows its rule, and keeps it for that conversation until it is revoked", async () => {
  const rules = ["Bash(git push *)"];
  const { bot, press, question } = await asked(async (run) =>
    run.input.includes("List") ? JSON.stringify(await run.permission("Bash", {}, rules)) : "Fine.",
  );
  async function rulesIn(chat) {
    await bot.say("Hi", { chat });
    return bot.runner.requests.at(-1).rules;
  }
  expect(question.text).toContain("adds the rule `Bash(git push *)`");
  await press(question, "Always allow");
  expect(JSON.parse(bot.texts().at(-1))).toEqual({ allowed: true, always: true });
  await bot.crash();
  await bot.restart();
  await bot.say("/new", { chat: "team" });
  await bot.say("/rules", { chat: "team" });
  const [, id] = /(r\d+): `Bash\(git push \*\)`/.exec(bot.texts().at(-1));
  await bot.say(`/rules revoke ${id}`, { chat: "team", sender: BOB });
  expect([await rulesIn("team"), await rulesIn("other")]).toEqual([rules, undefined]);
  await bot.say(`/rules revoke ${id}`, { chat: "team" });
  expect(await rulesIn("team")).toBeUndefined();
});

test("with no admins, a call is denied without a question", async () => {
  const { bot } = await asked(asking, { channel: {} });
  expect(bot.texts()).toEqual(["Did not."]);
});

test("a turn that nobody asked for cannot ask for permission", async () => {
  const answers = [];
  const bot = await startScene(async ({ ask }) => void answers.push(await ask("Bash")), {
    channel,
    unaddressed: "room_event",
  });
  await bot.say("Nice weather", { chat: "team", callsBot: false });
  expect([answers, bot.texts()]).toEqual([[false], []]);
});

test.each([
  ["all of it arrived", false, 1],
  ["a part of it was refused", true, 0],
])("a long question can be allowed only if all was shown: %s", async (_, refuses, withButtons) => {
  const bot = await startScene(({ ask }) => ask("Bash", { command: "ls ".repeat(60) }), {
    channel: { ...channel, partChars: 80 },
  });
  bot.chat.onSend(() =>
    refuses && bot.chat.deliveries.length === 2 ? { outcome: "refused", reason: "no" } : undefined,
  );
  await bot.say("Go");
  expect(bot.chat.posts().length).toBeGreaterThan(1);
  expect(bot.chat.posts().filter(({ buttons }) => buttons.length > 0)).toHaveLength(withButtons);
  expect(bot.chat.posts()[0].buttons).toEqual([]);
});
