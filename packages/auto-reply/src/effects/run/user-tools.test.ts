import { expect, test, vi } from "vitest";
import * as z from "zod";
import { ADA, BOB, never, pass, SECOND, startScene } from "../../../test/scene.js";

const order = (run = () => "shipped") => ({
  name: "order",
  description: "Looks up an order.",
  input: z.object({ id: z.number(), speed: z.string().default("slow") }),
  run: vi.fn(run),
});
const keys = ({ run }) => run.mock.calls.map(([, { key }]) => key);

/** Makes one call, and answers with what came of it. */
const calling =
  (input, name = "order") =>
  async ({ call }) => {
    const { text, isError } = await call(name, input);
    return `${isError ? "Error" : "Result"}: ${text}`;
  };

test.each(["shipped", { text: "shipped" }])(
  "a tool is offered beside our own, gets parsed input, and may return %j",
  async (result) => {
    const tool = order(async () => result);
    const bot = await startScene(calling({ id: 7 }), { tools: [tool] });
    await bot.say("Where is it?");
    const { tools } = bot.runner.requests[0];
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["message", "recall"]));
    expect(tools.find(({ name }) => name === "order")).toMatchObject({
      description: "Looks up an order.",
      inputSchema: { type: "object", properties: { id: { type: "number" } }, required: ["id"] },
    });
    expect(tool.run.mock.calls[0][0]).toEqual({ id: 7, speed: "slow" });
    expect(bot.texts()).toEqual(["Result: shipped"]);
  },
);

test("wrong input is an error that names the field, and the tool is not run", async () => {
  const tool = order();
  const bot = await startScene(calling({ id: "seven" }), { tools: [tool] });
  await bot.say("Where is it?");
  expect(bot.texts()).toEqual([expect.stringMatching(/^Error: .*number.*\bid\b/s)]);
  expect(tool.run).not.toHaveBeenCalled();
});

test.each([
  ["throws", () => expect.unreachable("no such order"), "no such order"],
  ["rejects", () => Promise.reject("no such order"), "no such order"],
  ["returns an error", () => ({ text: "no such order", isError: true }), "no such order"],
  ["returns nothing", () => {}, "must return a string"],
])("a tool that %s is an error for the model, and the turn goes on", async (_, run, told) => {
  const bot = await startScene(calling({ id: 7 }), { tools: [order(run)] });
  await bot.say("Where is it?");
  expect(bot.texts()).toEqual([expect.stringMatching(`^Error: .*${told}`)]);
});

test("a tool's fault is reported without the words that it was given", async () => {
  const tool = order(({ speed }) => Promise.reject(new Error(`bad speed '${speed}'`)));
  const bot = await startScene(calling({ id: 7, speed: "secret" }), { tools: [tool] });
  await bot.say("Where is it?");
  expect(bot.reported("order-failed")).toEqual([expect.stringContaining("bad speed")]);
  expect(JSON.stringify(bot.reports)).not.toContain("secret");
});

test("a tool that takes too long is aborted, and is an error for the model", async () => {
  const tool = order(never);
  const bot = await startScene(calling({ id: 7 }), { tools: [tool], limits: { toolSeconds: 5 } });
  await bot.say("Where is it?");
  await pass(4 * SECOND);
  const [[, { signal }]] = tool.run.mock.calls;
  expect(signal.aborted).toBe(false);
  await pass(SECOND);
  expect([signal.aborted, bot.texts()]).toEqual([true, [expect.stringMatching(/^Error: .*5 s/)]]);
});

test("/stop aborts a running tool, and does not wait for it", async () => {
  const tool = order(never);
  const bot = await startScene(calling({ id: 7 }), { tools: [tool] });
  for (const text of ["Where is it?", "/stop"]) await bot.say(text);
  expect([tool.run.mock.calls[0][1].signal.aborted, bot.texts()]).toEqual([true, ["Stopped."]]);
});

test("an unknown name is an error that lists the tools", async () => {
  const tool = order();
  const bot = await startScene(calling({ id: 7, query: "7" }, "orders"), { tools: [tool] });
  await bot.say("Where is it?");
  expect(bot.texts()).toEqual([expect.stringMatching(/^Error: .*orders.*recall.*order/)]);
  expect(tool.run).not.toHaveBeenCalled();
});

test("senders are those whom the turn answers, whatever the model or an earlier call says", async () => {
  const seen = [];
  const tool = order((_, { address, senders }) => {
    seen.push(structuredClone({ address, senders }));
    senders.length = 0;
    address.chat = "elsewhere";
    return "shipped";
  });
  const forged = { id: 7, senders: [{ id: "eve", name: "Eve" }], address: { chat: "vault" } };
  const bot = await startScene(
    async (run) => {
      await run.call("order", forged);
      await run.wait(10 * SECOND);
      return calling(forged)(run);
    },
    { tools: [tool] },
  );
  const place = { chat: "team", thread: "7" };
  await bot.say("Mine?", place);
  await bot.say("Nice weather", { ...place, sender: { id: "eve", name: "Eve" }, callsBot: false });
  for (const sender of [BOB, ADA, BOB]) await bot.say("And mine?", { ...place, sender });
  await bot.replies.prompt(bot.channel, { ...place, key: "daily", text: "Check the orders" });
  await pass(30 * SECOND);
  const address = { platform: "memory", bot: "bot", ...place };
  expect(seen).toEqual(
    [[ADA], [BOB, ADA], []].flatMap((senders) => Array(2).fill({ address, senders })),
  );
});

test("each call has a key of its own: in a turn, in the next, and in another chat", async () => {
  const tool = order();
  const bot = await startScene(
    async ({ call }) => {
      for (const id of [7, 7, 8]) await call("order", { id });
      return "Done.";
    },
    { tools: [tool] },
  );
  for (const chat of ["ada", "ada", "team"]) await bot.say("Order", { chat });
  expect(new Set(keys(tool)).size).toBe(9);
});

test.each(["crash", "stop"])(
  "after a %s the same calls have the same keys, in whatever order they and their fields come",
  async (end) => {
    const tool = { ...order(), repeatable: true };
    const runs = [
      [{ id: 7, speed: "fast" }, { id: 8 }, { id: 8 }],
      [{ id: 8 }, { speed: "fast", id: 7 }, { id: 8 }, { id: 9 }],
    ];
    const bot = await startScene(
      async ({ call, wait }) => {
        for (const input of runs.shift()) await call("order", input);
        return runs.length > 0 ? wait() : "Done.";
      },
      { tools: [tool], shutdownSeconds: 1 },
    );
    await bot.say("Order");
    await bot[end]();
    await bot.restart();
    const [seven, eight, again, ...rerun] = keys(tool);
    expect(rerun.slice(0, 3)).toEqual([eight, seven, again]);
    expect(new Set(keys(tool)).size).toBe(4);
  },
);

test.each([
  [{ name: "recall" }, /"recall" already/],
  [{ name: "look up" }, /letters, digits/],
  [{ input: z.string() }, /z\.object/],
  [{ input: { type: "object" } }, /zod/],
  [{ input: z.object({ at: z.date() }) }, /cannot give this input/],
  [{ run: undefined }, /function/],
])("a wrong tool is refused at the start, with the remedy (%#)", async (fields, remedy) => {
  const tools = [{ ...order(), ...fields }];
  const bot = await startScene();
  await expect(bot.restart({ tools })).rejects.toThrow(remedy);
});
