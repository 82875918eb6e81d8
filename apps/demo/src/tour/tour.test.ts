import { startModel } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { startDemo } from "../../test/demo.js";

test("the tour holds on both platforms, ignores the user's key, and leaves nothing", async () => {
  const decoy = await startModel();
  onTestFinished(decoy.close);
  const demo = startDemo([], { ANTHROPIC_API_KEY: decoy.apiKey, ANTHROPIC_BASE_URL: decoy.url });
  const { code, stdout, stderr } = await demo.exited;

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("The model is a script");
  expect(stdout.match(/✓ Telegram ✓ Discord/g)).toHaveLength(12);
  expect(stdout).toMatch(/ledger +invoice 101: paid 1×\s+invoice 102: paid 1×/);
  const [compacted, grown] = [...stdout.matchAll(/[▁-█]{12} \$(\S+)/g)].map(([, sum]) => +sum);
  expect(compacted).toBeGreaterThan(0);
  expect(compacted).toBeLessThan(grown);
  // This fails if docs/performance.md no longer gives the month's two figures in one sentence.
  expect(stdout).toMatch(/A simulated month costs \$\d+\.\d\d, against \$\d+\.\d\d/);
  expect(stdout).toMatch(/kept private +Note to self/);
  expect(stdout).toContain("✓ the copy goes");
  expect(stdout).not.toContain("✗");
  expect([...decoy.requests, ...decoy.refusals]).toEqual([]);
  expect(demo.leftovers()).toEqual([]);
}, 300_000);

test.each([
  [{ session: { idleMinutes: 0.00001 } }, "the model finds the name in its history"],
  [{ delivery: "automatic" }, "each turn tells the model once how to deliver"],
  [{ memory: { messages: 3 } }, "memory is the chat, each line once"],
])("with %j, the bot really breaks a promise and the tour fails", async (settings, claim) => {
  const { code, stdout } = await startDemo(["--settings", JSON.stringify(settings)]).exited;
  expect(stdout).toContain(`✗ Telegram ✗ Discord  ${claim}`);
  expect(stdout).toContain("A promise was broken.");
  expect(code).toBe(1);
});

test("Ctrl-C in the middle leaves nothing", async () => {
  const demo = startDemo();
  await demo.printed(/1\. Group amnesia/);
  expect(await demo.ctrlC()).toMatchObject({ code: 130, stderr: "" });
  expect(demo.leftovers()).toEqual([]);
});

test.each([
  [["--own-model"], "Add --web"],
  [["--web", "--own-model"], "needs ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN"],
  [["--web", "--port", "many"], "--port takes a number"],
  [["--settings", "[]"], "takes a JSON object"],
  [["--settings", '{"delivery":"pigeon"}'], "delivery"],
])("%j is refused", async (args, reason) => {
  const demo = startDemo(args);
  expect(await demo.exited).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  expect(demo.leftovers()).toEqual([]);
});
