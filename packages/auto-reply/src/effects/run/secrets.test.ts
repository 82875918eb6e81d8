import { expect, test } from "vitest";
import { DIRECT, startScene } from "../../../test/scene.js";

const hiding = (secret) => (adapter) => ({
  ...adapter,
  redact: (text) => text.replaceAll(secret, "[redacted]"),
});

test("a token that the model repeats reaches neither the chat nor the journal", async () => {
  const bot = await startScene(
    async (run) => {
      await run.call("remember", { text: "The key is APIKEY-2" });
      await run.call("message", { text: "One: TOKEN-1", final: false });
      return "Two: TOKEN-1, on postgres.";
    },
    {
      wrapChannel: hiding("TOKEN-1"),
      wrapRunner: hiding("APIKEY-2"),
      wrapStore: hiding("postgres"),
    },
  );
  await bot.say("Show the settings");
  expect(bot.texts()).toEqual(["One: [redacted]", "Two: [redacted], on postgres."]);
  const journal = JSON.stringify(await bot.store.read(DIRECT));
  expect(journal).toContain("The key is [redacted]");
  expect(journal).not.toMatch(/TOKEN-1|APIKEY-2/);
});
