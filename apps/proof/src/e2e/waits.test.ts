import { expect, test } from "vitest";
import { lastRequest, running } from "./support.js";

const OVERLOADED = { status: 529, type: "overloaded_error", message: "RAW overloaded" };
const WAITING = expect.stringMatching(/busy or out of reach.*keep trying/);
const NO_RETRIES = { CLAUDE_CODE_MAX_RETRIES: "0" };

test("a 529 is waited out through a restart, with one notice and then the answer", async () => {
  const rig = await running("telegram", { claude: { env: NO_RETRIES } });
  await rig.ask("The word is heron");
  rig.model.script(() => OVERLOADED);
  rig.say("Which word?");
  await rig.bot.until(() => rig.logged("turn-deferred") > 0 && rig.logged("reply-ended") > 1);
  await rig.bot.end();
  rig.model.script(() => "Heron.");
  await rig.start({ claude: { env: NO_RETRIES } });
  await rig.bot.until(() => rig.logged("turn-ended") > 0 && rig.logged("reply-ended") > 0);
  expect(rig.texts()).toEqual(["Fine.", WAITING, "Heron."]);
  expect(lastRequest(rig).history).toMatch(/The word is heron.*Which word\?/s);
  expect(new Set(rig.model.requests.map(({ sessionId }) => sessionId)).size).toBe(1);
});

test("a connection that keeps dropping is waited out too", async () => {
  const rig = await running("telegram", { claude: { env: NO_RETRIES } });
  async function* cut() {
    yield "Half an";
    throw new Error("The connection drops.");
  }
  rig.model.script(() => [{ text: cut() }]);
  rig.say("Well?");
  await rig.bot.until(() => rig.logged("run-failed") > 0);
  rig.model.script(() => "A whole answer.");
  await rig.bot.until(() => rig.logged("turn-ended") > 0 && rig.logged("reply-ended") > 1);
  expect(rig.texts()).toEqual([WAITING, "A whole answer."]);
});
