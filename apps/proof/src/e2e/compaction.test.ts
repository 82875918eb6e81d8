import { expect, test } from "vitest";
import { lastRequest, rigFor } from "./support.js";

const KEY = "I keep the spare key under the zinc bucket";
const STORY = "On and on it went. ".repeat(150).trim();
/** An answer whose thinking adds this many tokens to the session. */
const padded = (text, tokens) => [{ thinking: "Hmm.".repeat(tokens) }, { text }];

test("a long session is compacted, gives way to a message, and forgets nothing that is asked for", async () => {
  const rig = await rigFor("telegram");
  await rig.start({ session: { contextTokens: 5000 } });
  const summaries = [{ fault: "stall" }, "<summary>They told stories.</summary>"];
  const answers = [padded("Noted.", 5000), padded(`One: ${STORY}`, 6000), `Two: ${STORY}`];
  // The first attempt hangs. The next follows at once, because the session is then twice its limit.
  rig.model.script(({ compacting }) => (compacting ? summaries : answers).shift() ?? "Fine.");
  await rig.ask(KEY);
  await rig.ask("Tell a story");
  await rig.model.until(() => summaries.length === 1);
  await rig.ask(`Another: ${"and then? ".repeat(380)}`);
  await rig.bot.until(() => rig.logged("compaction-ended") === 2);
  const ends = rig.bot.log.filter(({ event }) => event === "compaction-ended");
  expect(ends).toMatchObject([{ outcome: "stopped" }, { outcome: "completed" }]);

  expect(await rig.ask("What did I keep under the zinc bucket?")).toEqual(["Fine."]);
  const { history, input } = lastRequest(rig);
  expect(history).toContain("They told stories.");
  expect(history).not.toContain("One: ");
  expect(input).toMatch(/Older lines.*spare key.*word for word.*Another: .*Two: /s);
  expect(rig.texts()).toHaveLength(4);
});
