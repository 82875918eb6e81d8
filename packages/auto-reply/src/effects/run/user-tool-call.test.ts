import { expect, test, vi } from "vitest";
import * as z from "zod";
import { BOB, never, pass, SECOND, startScene } from "../../../test/scene.js";

const isRerun = ({ input }) => input.includes("was interrupted");

/** Starts a turn of a model that asks for the same refund `times` times in each of its runs. */
async function refunding(fields, { times = 1, hangs = false, ...options } = {}) {
  const results = [];
  const tool = {
    name: "refund",
    description: "Refunds an order.",
    input: z.object({ cents: z.number().default(500) }),
    ...fields,
    run: vi.fn(fields.run ?? (() => "Refunded.")),
  };
  const bot = await startScene(
    async (run) => {
      for (let time = 0; time < times; time += 1) results.push(await run.call("refund", {}));
      return hangs && !isRerun(run) ? run.wait() : "Done.";
    },
    { tools: [tool], channel: { admins: ["ada"] }, ...options },
  );
  await bot.say("Refund it");
  async function press(label, by) {
    await bot.chat.press(bot.chat.posts().at(-1), label, by);
    await pass();
  }
  return { bot, run: tool.run, results, press, texts: () => results.map(({ text }) => text) };
}

test.each([
  ["Allow", 1, "Refunded."],
  ["Deny", 0, "This call was not allowed, and did not run."],
])("a tool that needs approval waits for an admin: %s", async (label, runs, told) => {
  const { run, press, texts } = await refunding(
    { needsApproval: true },
    { limits: { toolSeconds: 5 } },
  );
  await pass(10 * SECOND);
  await press("Allow", BOB);
  expect(run).not.toHaveBeenCalled();
  await press(label);
  expect([run.mock.calls.length, texts()]).toEqual([runs, [told]]);
});

test.each([
  ["says no", ({ cents }) => cents > 500, 1],
  ["says yes", async ({ cents }) => cents === 500, 0],
  ["throws", () => expect.unreachable(), 0],
  ["returns nothing", () => {}, 0],
])("a needsApproval function that %s", async (_, needsApproval, runs) => {
  const { bot, run } = await refunding({ needsApproval });
  expect(run).toHaveBeenCalledTimes(runs);
  expect(bot.texts()).toEqual([expect.stringMatching(runs ? "Done." : "May I run `refund`")]);
});

test.each(["crash", "stop"])("an open approval outlasts a %s, and allows one run", async (end) => {
  const { bot, run, press } = await refunding({ needsApproval: true });
  await bot[end]();
  await bot.restart();
  await press("Allow");
  expect([run.mock.calls.length, bot.texts().slice(1)]).toEqual([1, ["Done."]]);
});

test("/stop during an approval runs nothing", async () => {
  const { bot, run } = await refunding({ needsApproval: true });
  await bot.say("/stop");
  expect([run.mock.calls.length, bot.texts().at(-1)]).toEqual([0, "Stopped."]);
});

test.each([
  [false, ["Refund 1", "Refund 1"]],
  [true, ["Refund 1", "Refund 2"]],
])("after a crash, a finished call with repeatable: %s gives %j", async (repeatable, told) => {
  let count = 0;
  const run = () => `Refund ${++count}`;
  const { bot, texts } = await refunding({ run, repeatable }, { hangs: true });
  await bot.crash();
  await bot.restart();
  expect([texts(), bot.texts()]).toEqual([told, ["Done."]]);
});

test.each(["crash", "stop"])(
  "a call that a %s cut off needs one yes, and keeps its key",
  async (end) => {
    const { bot, run, press, texts } = await refunding(
      { run: never, needsApproval: true },
      { limits: { toolSeconds: 900 } },
    );
    await press("Allow");
    await bot[end]();
    run.mockImplementation(() => "Refunded.");
    await bot.restart();
    expect(bot.texts().at(-1)).toMatch(/^`refund` may have run before the restart/);
    await press("Run again");
    const [first, second, ...more] = run.mock.calls.map(([, { key }]) => key);
    expect([second, more, texts().at(-1)]).toEqual([first, [], "Refunded."]);
  },
);

test("a run is given each recorded result once, and a further repeat needs a yes", async () => {
  let count = 0;
  const told = [];
  const tool = {
    name: "coffee",
    description: "Orders one.",
    input: z.object({}),
    run: () => `Cup ${++count}`,
  };
  const bot = await startScene(
    async (run) => {
      for (const _ of isRerun(run) ? [1, 2, 3] : [1, 2])
        told.push((await run.call("coffee", {})).text);
      return isRerun(run) ? "Done." : run.wait();
    },
    { tools: [tool], channel: { admins: ["ada"] } },
  );
  await bot.say("Three coffees");
  await bot.crash();
  await bot.restart();
  expect(told.slice(2)).toEqual(["Cup 1", "Cup 2"]);
  await bot.chat.press(bot.chat.posts().at(-1), "Run again");
  await pass();
  expect(told.at(-1)).toBe("Cup 3");
});

test("a call that times out has an unknown outcome, so its repeat needs a yes", async () => {
  const { bot, run, press, texts } = await refunding(
    { run: never },
    { times: 2, limits: { toolSeconds: 5 } },
  );
  await pass(5 * SECOND);
  expect(texts()).toEqual([expect.stringContaining("outcome is unknown")]);
  expect(bot.texts().at(-1)).toMatch(/^`refund` took too long/);
  await press("Skip");
  expect([run.mock.calls.length, bot.texts().at(-1)]).toEqual([1, "Done."]);
});

const chart = { name: "chart.PNG", data: Uint8Array.of(137, 80, 78, 71) };
const files = [{ name: "receipt.txt", text: "500 cents" }, chart];

test.each([false, true])(
  "files are posted once through a crash (repeatable: %s), and the model sees a picture",
  async (repeatable) => {
    const run = () => ({ text: "Refunded.", files });
    const { bot, results } = await refunding({ run, repeatable }, { hangs: true });
    await bot.crash();
    await bot.restart();
    expect(bot.chat.deliveries.flatMap(({ file }) => file?.name ?? [])).toEqual([
      "receipt.txt",
      "chart.PNG",
    ]);
    expect(results[0].images).toEqual([{ mimeType: "image/png", data: chart.data }]);
    expect(bot.texts().at(-1)).toBe("Done.");
  },
);

test("a file that cannot be posted does not hide that the tool ran", async () => {
  const run = () => ({ text: "Refunded.", files: [{ name: "empty.txt", text: "" }] });
  const { results } = await refunding({ run });
  expect(results).toMatchObject([
    { isError: false, text: expect.stringMatching(/^Refunded.*not posted.*empty/s) },
  ]);
});

test.each([
  [{ needsApproval: "yes" }, /true, false or a function/],
  [{ repeatable: 1 }, /repeatable/],
  [{ needApproval: true }, /needApproval/],
])("%j is refused at the start", async (fields, remedy) => {
  const tools = [{ name: "a", description: "A.", input: z.object({}), run: never, ...fields }];
  const bot = await startScene();
  await expect(bot.restart({ tools })).rejects.toThrow(remedy);
});
