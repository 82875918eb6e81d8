import { usageReport } from "@turnkeeper/auto-reply";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, pass, SECOND, startScene } from "../../test/scene.js";

const SUMMARY_TAKES = 30 * SECOND;
const ended = (text, usage, more) => ({ outcome: "completed", text, usage, ...more });
const lastMessage = (input) => [...input.matchAll(/user="\w+"[^>]*>\n(.*)/g)].at(-1)?.[1] ?? "";

/** A message such as "13000" leaves the session at that many tokens. `script` may answer instead. */
async function sizedScene(options, script = () => undefined) {
  const bot = await startScene(async (run) => {
    const said = lastMessage(run.input);
    const answer = await script(run, said);
    if (answer) return answer;
    if (run.input !== "/compact")
      return ended(`Heard ${said}`, { contextTokens: Number.parseInt(said, 10) || 100 });
    await run.wait(SUMMARY_TAKES);
    return ended("", { contextTokens: 900, costUsd: 0.5 });
  }, options);
  const compactions = () => bot.inputs().filter((input) => input === "/compact").length;
  /** Says each text and lets five minutes pass. Gives the texts that a compaction followed. */
  async function talk(...texts) {
    const followed = [];
    for (const text of texts) {
      const before = compactions();
      await bot.say(text);
      await pass(5 * MINUTE);
      if (compactions() > before) followed.push(text);
    }
    return followed;
  }
  return Object.assign(bot, { compactions, talk });
}

test("a session past its limit is compacted unseen, with a turn's setup, and its sender pays", async () => {
  const bot = await sizedScene();
  expect(await bot.talk("12000", "12001")).toEqual(["12001"]);
  const [turn, compaction] = bot.runner.requests.slice(1);
  const { sessionId, systemPrompt, tools } = turn;
  expect(compaction).toMatchObject({ sessionId, systemPrompt, tools });
  expect(bot.texts()).toEqual(["Heard 12000", "Heard 12001"]);
  const rows = await usageReport(bot.store, { timeZone: "UTC" });
  expect(rows).toMatchObject([{ sender: "memory:ada", costUsd: 0.5 }]);
  await bot.say("/status");
  expect(bot.texts().at(-1)).toMatch(/Context: 900 tokens\nCost: \$0\.5000/);
});

test.each([
  ["a workspace", { profile: "shop" }, { profile: () => ({ hasWorkspace: true }) }, ["120001"]],
  ["a limit of the operator's", { session: { contextTokens: 50 } }, {}, ["13000", "120001"]],
  ["a runner that cannot compact", {}, { cannotCompact: true }, []],
])("with %s", async (_, options, traits, compacted) => {
  const bot = await sizedScene({
    ...options,
    channel: { admins: ["ada"] },
    wrapRunner: (it) => ({ ...it, ...traits }),
  });
  expect(await bot.talk("13000", "120001")).toEqual(compacted);
});

describe("afterwards", () => {
  test("the next run has the last messages word for word, and the one after it does not", async () => {
    const bot = await sizedScene();
    const filler = Array.from({ length: 8 }, (_, at) => `filler${at} ${"x".repeat(900)}`);
    const long = `13000 ${"y".repeat(9000)}`;
    await bot.talk("First", ...filler, "13000", "Next", "More");
    const [next, more] = bot.inputs().slice(-2);
    expect(next).toMatch(/summarised.*left out: 13.*filler6.*filler7.*Heard 13000.*Next/s);
    expect(next).not.toContain("First");
    expect(more).not.toContain("13000");
    await bot.talk(long, "Shorten that");
    expect(bot.inputs().at(-1).split(long)).toHaveLength(3);
  });

  test("they are told once more if the session loses the run that had them", async () => {
    const kept = [];
    const bot = await sizedScene({
      wrapRunner: (it) => ({ ...it, lastInput: async () => kept[0] }),
    });
    const at = Date.now();
    await bot.talk("13000", "Lost");
    kept.push({ at, answered: true });
    await bot.say("And?");
    expect(bot.inputs().at(-1)).toMatch(/Heard 13000.*Heard Lost.*And\?/s);
    kept.pop();
    await bot.say("More");
    expect(bot.inputs().at(-1)).not.toContain("13000");
  });

  test("they are told to a session that ended as its summary was stored, and is resumed", async () => {
    const bot = await sizedScene({}, async ({ input }) => {
      if (input !== "/compact") return undefined;
      await new Promise((resolve) => setTimeout(resolve, SUMMARY_TAKES));
      return ended("", { contextTokens: 900 });
    });
    await bot.say("13000");
    await pass(5 * SECOND);
    expect(bot.compactions()).toBe(1);
    await bot.talk("/new", "Other", "/resume", "And?");
    expect(bot.runner.requests.at(-1).sessionId).toBe(bot.runner.requests[1].sessionId);
    expect(bot.inputs().at(-1)).toMatch(/Heard 13000.*And\?/s);
  });

  test("a floor near the limit does not bring a compaction after every turn", async () => {
    const bot = await sizedScene();
    const sizes = ["13000", "12500", "12500", "13500", "15500", "15600", "12500", "13500"];
    expect(await bot.talk(...sizes)).toEqual(["13000", "12500", "15600"]);
  });

  test("one huge turn does not raise the limit", async () => {
    const bot = await sizedScene();
    const compacted = await bot.talk("13000", "90000", "5000", "12500");
    expect(compacted).toEqual(["13000", "90000", "12500"]);
  });
});

describe("it waits", () => {
  test("for a turn that asks a question", async () => {
    const bot = await sizedScene({}, async ({ question }, said) => {
      if (said === "13500") await question("Go on?", ["Yes", "No"]);
    });
    await bot.say("13000");
    await bot.say("13500");
    await pass(MINUTE);
    expect(bot.compactions()).toBe(0);
    await bot.chat.press(bot.chat.posts().at(-1), "Yes");
    await pass(SECOND);
    expect(bot.compactions()).toBe(1);
  });

  test("for background work", async () => {
    const bot = await sizedScene({}, (_, said) =>
      said === "Test" ? ended("On it.", { contextTokens: 13000 }, { background: ["tests"] }) : null,
    );
    expect(await bot.talk("Test")).toEqual([]);
    bot.runner.finishBackground();
    await pass(SECOND);
    expect(bot.compactions()).toBe(1);
  });

  test("while the budget is spent, also after a restart", async () => {
    const bot = await sizedScene({ limits: { usdPerDay: 1 } }, (_, said) =>
      said === "Dear" ? ended("Yes.", { contextTokens: 13000, costUsd: 0.6 }) : null,
    );
    await bot.say("Dear");
    await bot.restart({ limits: { usdPerDay: 0.5 } });
    await pass(HOUR);
    expect(bot.compactions()).toBe(0);
  });
});

describe("a message that arrives meanwhile", () => {
  async function interrupted() {
    const bot = await sizedScene();
    await bot.say("13000");
    await pass(5 * SECOND);
    await bot.say("14000");
    return bot;
  }

  test("is answered at once, and the next attempt waits for a pause in which the cache is warm", async () => {
    const bot = await interrupted();
    expect(bot.texts()).toEqual(["Heard 13000", "Heard 14000"]);
    await pass(2 * MINUTE);
    expect(bot.compactions()).toBe(1);
    await pass(2 * MINUTE);
    expect(bot.compactions()).toBe(2);
  });

  test("waits, and is told why, once the session is twice its limit", async () => {
    const bot = await interrupted();
    await bot.say("24001");
    await pass(SECOND);
    await bot.say("Now");
    await pass(10 * SECOND);
    expect(bot.texts().at(-1)).toContain("compacting");
    await pass(SUMMARY_TAKES);
    expect(bot.texts().slice(2)).toEqual(["Heard 24001", "Heard Now"]);
    await bot.say("Later");
    expect(bot.inputs().map((input) => input.includes("summarised"))).toEqual([
      ...Array(5).fill(false),
      true,
      false,
    ]);
  });

  test("that is /new stops it, and the new session owes nothing", async () => {
    const bot = await sizedScene();
    await bot.say("13000");
    await pass(5 * SECOND);
    await bot.say("/new");
    await bot.say("Hello");
    expect(bot.texts().at(-1)).toBe("Heard Hello");
    expect(await bot.talk("Again")).toEqual([]);
  });
});

test.each([
  ["a stop before it", 0, "stop"],
  ["a stop during it", 5 * SECOND, "stop"],
  ["a kill during it", 5 * SECOND, "crash"],
])("after %s and downtime, it is done at the next start", async (_, ms, end) => {
  const bot = await sizedScene();
  await bot.say("13000");
  await pass(ms);
  await bot[end]();
  await pass(5 * HOUR);
  await bot.restart();
  await pass(3 * MINUTE);
  expect(bot.reported("compaction-ended").at(-1)).toBe("compaction completed");
  await bot.say("Back");
  expect(bot.inputs().at(-1)).toMatch(/summarised.*Heard 13000.*Back/s);
});

test("a failure is silent, and is tried again after a turn, but not for ever", async () => {
  const bot = await sizedScene({}, ({ input }) =>
    input === "/compact" ? { outcome: "failed", failure: "overloaded" } : null,
  );
  const sizes = ["13000", "13100", "13200", "13300", "16300"];
  expect(await bot.talk(...sizes)).toEqual(["13000", "13100", "13200", "16300"]);
  expect(bot.texts()).toEqual(sizes.map((size) => `Heard ${size}`));
});

test("the agent's own compaction shows in the status post, and the run is reminded at its next step", async () => {
  const steps = [];
  const bot = await sizedScene({}, async (run, said) => {
    if (said === "Note") await run.call("remember", { text: "Ada is vegan" });
    if (said !== "Work") return;
    run.compacting(false);
    await run.wait(MINUTE);
    run.compacting(true);
    steps.push(await run.step(), await run.step());
    await run.wait(MINUTE);
  });
  await bot.talk("Note", "Hello");
  await bot.say("Work");
  await pass(10 * SECOND);
  expect(bot.texts().at(-1)).toMatch(/^Working for .*compacting/);
  await pass(MINUTE);
  expect(bot.texts().at(-1)).toMatch(/^Working for (?!.*compacting)/);
  expect(steps).toEqual([expect.stringMatching(/Heard Hello.*Work.*vegan/s), undefined]);
});

test("/status and the usage report show what the cache saved", async () => {
  const usage = { inputTokens: 1000, cachedTokens: 800, savedUsd: 0.25 };
  const bot = await sizedScene({}, () => ended("Yes.", usage));
  await bot.talk("One", "Two", "/status");
  expect(bot.texts().at(-1)).toContain(
    "Cache: 1600 tokens read (80% of the input), which saved about $0.5000",
  );
  const rows = await usageReport(bot.store, { timeZone: "UTC" });
  expect(rows).toMatchObject([{ cachedTokens: 1600, savedUsd: 0.5 }]);
});
