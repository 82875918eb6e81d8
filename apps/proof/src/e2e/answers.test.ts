import { describe, expect, test } from "vitest";
import { PLATFORMS } from "../rig.js";
import { held, inOrder, lastRequest, never, running } from "./support.js";

const TOOL_ONLY = { delivery: "message_tool_only" };
const NO_ANSWER = expect.stringContaining("I have no answer");
const progress = [{ send: "Looking into it", final: false }];

async function expectTurns(rig, cases) {
  for (const [name, replies, posts, calls] of cases) {
    const before = rig.model.requests.length;
    rig.model.script(inOrder(...replies));
    expect(await rig.ask(name), name).toEqual(posts);
    if (calls) expect(rig.model.requests.length - before, name).toBe(calls);
  }
}

/** Spoils the next attempts to send, in order. */
const spoil = (rig, ...faults) => rig.chat.sabotage(() => faults.shift());

describe.each(PLATFORMS)("on %s", (platform) => {
  test("a tool-only turn always shows something, and never the private text", async () => {
    const rig = await running(platform, TOOL_ONLY);
    await expectTurns(rig, [
      ["a final send", [[{ send: "Four.", final: true }]], ["Four."], 1],
      ["the same words in a later turn", [[{ send: "Four.", final: true }]], ["Four."], 1],
      ["private, then sent", ["private", [{ send: "Sent.", final: true }]], ["Sent."], 2],
      ["private, then written", ["private", "Written."], ["Written."], 2],
      [
        "progress, then plain text",
        [progress, "private", "It is 42."],
        ["Looking into it", "It is 42."],
        3,
      ],
      [
        "a send and its echo",
        [[{ send: "One  two" }], [{ send: "One\ntwo" }], "One two"],
        ["One  two"],
        3,
      ],
      ["private, then silent", ["private", "NO_REPLY"], [NO_ANSWER], 2],
      ["a silent final send", [[{ send: "**NO_REPLY**", final: true }]], [NO_ANSWER], 2],
    ]);
    expect(lastRequest(rig).input).toMatch(/not reached the chat.*message tool.*will be posted/);
    expect(lastRequest(rig).input).not.toContain("Delivery:");
    expect(new Set(rig.model.requests.map(({ sessionId }) => sessionId)).size).toBe(1);

    await rig.start({
      ...TOOL_ONLY,
      replies: { postPlainText: false },
      notices: { noAnswer: "Nothing." },
    });
    await expectTurns(rig, [["plain text is off", ["private"], ["Nothing."], 2]]);
    await rig.order("/new");
    expect(rig.memory()[0]).not.toMatch(/: private|Nothing\.|no answer|not reached/);
  });

  test("an automatic turn posts the final text, once", async () => {
    const rig = await running(platform);
    const recall = { tool: "mcp__chat__recall", input: { query: "x" } };
    await expectTurns(rig, [
      ["text before a tool, then nothing", [[{ text: "It is 42." }, recall], []], ["It is 42."]],
      ["sent and written", [[{ send: "Rain." }], "Rain."], ["Rain."], 2],
      ["a token on the last line", ["Bye.\n\nNO_REPLY"], ["Bye."], 1],
      ["talk of the token", ["NO_REPLY keeps me quiet."], ["NO_REPLY keeps me quiet."], 1],
      ["silent, then an answer", ['{"action":"NO_REPLY"}', "Here."], ["Here."], 2],
      ["thinking alone", [[{ thinking: "hm" }]], [NO_ANSWER]],
      [
        "code-like text",
        ["Array<string>, a_b and **open"],
        [expect.stringMatching(/^Array<string>, a\\?_b and (\\?\*){2}open$/)],
        1,
      ],
    ]);
  });

  test("a long answer survives 500, 429 and a lost request, in order and without repeats", async () => {
    const rig = await running(platform);
    const paragraphs = Array.from(
      { length: 12 },
      (_, index) => `P${index} ${"word ".repeat(150).trim()}`,
    );
    rig.model.script(() => paragraphs.join("\n\n"));
    spoil(
      rig,
      { type: "server-error" },
      undefined,
      { type: "rate-limit", seconds: 1 },
      { type: "lost-request" },
    );
    const posts = await rig.ask("Tell me all");
    expect(posts.length).toBeGreaterThan(2);
    expect(posts.join("\n\n").split(/\n+/)).toEqual(paragraphs);
    expect(rig.model.requests).toHaveLength(1);
  });

  test("a refusal is recorded and reported, and does not block the conversation", async () => {
    const rig = await running(platform);
    rig.model.script(inOrder("Refused.", "Next."));
    rig.chat.sabotage(({ text }) => (text === "Refused." ? { type: "forbidden" } : undefined));
    expect(await rig.ask("One")).toEqual([]);
    expect(await rig.ask("Two")).toEqual(["Next."]);
    expect(rig.bot.log.filter(({ level }) => level === "error")).toMatchObject([
      { event: "part-ended", outcome: "refused" },
    ]);
    expect((await rig.command(["status"])).stdout).toContain("undelivered, refused");
    await rig.order("/new");
    expect(rig.memory()[0]).not.toContain("Refused.");
  });

  test("an unknown outcome is exact on Discord and Slack, and a recorded possible duplicate on Telegram", async () => {
    const rig = await running(platform);
    spoil(rig, { type: "lost-response" });
    const isExact = platform !== "telegram";
    expect(await rig.ask("One")).toEqual(isExact ? ["Fine."] : ["Fine.", "Fine."]);
    const [{ troubles }] = JSON.parse(
      (await rig.command(["status", "--json"])).stdout,
    ).conversations;
    expect(troubles).toMatchObject(isExact ? [] : [{ kind: "possible-duplicate" }]);

    await rig.start({ replies: { whenUnknown: "skip" } });
    spoil(rig, { type: "lost-response" });
    expect(await rig.ask("Two")).toEqual(["Fine."]);
  });

  test("after kill -9, a stored answer is sent with no model call, and what came meanwhile is answered", async () => {
    const rig = await running(platform);
    rig.model.script(inOrder("Stored.", "Caught up."));
    rig.chat.sabotage(() => ({ type: "rate-limit", seconds: 2 }));
    const first = rig.say("One");
    await rig.bot.until(() => rig.logged("send-deferred") > 0);
    await rig.bot.end("SIGKILL");
    rig.chat.sabotage(undefined);
    rig.say("While you were down");
    await rig.start();
    await rig.chat.until(() => rig.texts().length === 2);
    await rig.bot.until(() => rig.logged("reply-ended") === 2);
    rig.chat.redeliver(rig.group, first);
    await rig.ask("Last");
    expect(rig.texts()).toEqual(["Stored.", "Caught up.", "Caught up."]);
    expect(rig.model.requests.map(({ input }) => input.match(/One|While|Last/g))).toEqual([
      ["One"],
      ["While"],
      ["Last"],
    ]);
  });

  test("after kill -9, an unfinished turn is rerun with what the chat saw, and the orphan is ended", async () => {
    const rig = await running(platform, TOOL_ONLY);
    rig.model.script(
      inOrder([{ send: "Hello.", final: true }], progress, never, progress, [
        { send: "It is 42.", final: true },
      ]),
    );
    await rig.ask("Hi");
    rig.say("What is it?");
    const orphaned = await rig.model.until(() => rig.model.requests[2]);
    await rig.bot.until(() => rig.logged("reply-ended") === 2);
    await rig.bot.end("SIGKILL");
    await rig.start(TOOL_ONLY);
    await rig.chat.until(() => rig.texts().length >= 3);
    expect(rig.texts()).toEqual(["Hello.", "Looking into it", "It is 42."]);
    expect(rig.model.requests[3].input).toMatch(
      /What is it\?[\s\S]*already seen[\s\S]*Looking into it/,
    );
    expect(orphaned.signal.aborted).toBe(true);
  });
});

test("a turn that keeps killing the bot is given up with a notice", async () => {
  const config = { limits: { attempts: 2 } };
  const rig = await running("telegram", config);
  rig.model.script(never);
  rig.say("Poison");
  for (const calls of [1, 2]) {
    await rig.model.until(() => rig.model.requests.length === calls);
    await rig.bot.end("SIGKILL");
    await rig.start(config);
  }
  expect(await rig.chat.until(() => rig.texts()[0])).toContain("interrupted too often");
  expect(rig.model.requests).toHaveLength(2);
});

test("SIGTERM lets a running turn finish, and one that outlasts the wait is rerun", async () => {
  const rig = await running("telegram");
  const slow = held();
  rig.model.script(inOrder(slow.reply, never, "Rerun."));
  rig.say("One");
  await rig.model.until(() => rig.model.requests.length === 1);
  rig.bot.signal("SIGTERM");
  await rig.bot.until(() => rig.logged("stopping"));
  slow.release("Drained.");
  expect((await rig.bot.exited).code).toBe(0);
  expect(rig.texts()).toEqual(["Drained."]);

  const impatient = { shutdownSeconds: 0, limits: { attempts: 1 } };
  await rig.start(impatient);
  rig.say("Two");
  await rig.model.until(() => rig.model.requests.length === 2);
  await rig.start(impatient);
  expect(await rig.chat.until(() => rig.texts()[1])).toBe("Rerun.");
});

test("a second process on the same data folder is refused, and the first is undisturbed", async () => {
  const rig = await running("telegram");
  expect(await rig.command(["run"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/already running/),
  });
  expect(await rig.ask("Still there?")).toEqual(["Fine."]);
  expect(rig.logged("deaf")).toBe(0);
});
