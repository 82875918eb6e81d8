import type { Inbox } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { BOB, never, pass, SECOND, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };

/** A bot whose channel calls `reconcile(inbox, place, signal)` before the agent reads a conversation. */
function reconciling(reconcile, script, options) {
  let inbox: Inbox;
  const wrapChannel = (channel) => ({
    ...channel,
    listen: (connect, report) => channel.listen(async (me) => (inbox = await connect(me)), report),
    reconcile: ({ chat }, signal) => reconcile(inbox, { chat }, signal),
  });
  return startScene(script, { ...options, wrapChannel });
}

test("a request that was deleted while the bot was down is not run again", async () => {
  let gone = [];
  const bot = await reconciling(
    async (inbox, place) => gone.length > 0 && inbox.deleted(place, gone),
    (run) => run.wait(),
  );
  const id = await bot.say("my password is hunter2", TEAM);
  await bot.crash();
  gone = [id];
  await bot.restart();
  await pass(10_000);
  expect([bot.inputs().length, bot.texts()]).toEqual([1, []]);
});

test("the inbox names the messages that it holds, newest first", async () => {
  let recent: unknown;
  const bot = await reconciling(async (inbox, place) => {
    recent = await inbox.recent(place, 10);
  });
  const first = await bot.say("Hello", TEAM);
  await bot.say("/help", TEAM);
  await bot.chat.delete(await bot.say("oops", { ...TEAM, sender: BOB, callsBot: false }));
  const last = await bot.say("This?", { ...TEAM, quote: { id: "old", name: "Bob", text: "Hm" } });
  expect(recent).toEqual([
    { id: last },
    { id: "old", onlyQuoted: true },
    { id: bot.chat.posts()[0].id },
    { id: first },
  ]);
});

test("while the history cannot be read, a run waits, and sends and erasure go on", async () => {
  let mend = () => {};
  const history = new Promise((resolve) => (mend = resolve));
  const bot = await reconciling(() => history);
  const secret = await bot.say("my password is hunter2", { ...TEAM, callsBot: false });
  await bot.say("Hello", TEAM);
  await bot.replies.post(bot.channel, {
    ...TEAM,
    key: "k",
    text: "Stretch.",
    at: Date.now() + SECOND,
  });
  await bot.chat.delete(secret);
  await pass(600 * SECOND);
  expect([bot.inputs(), bot.texts()]).toEqual([[], ["Stretch."]]);
  expect(JSON.stringify(await bot.store.read("memory:bot:team", {}))).toMatch(
    /^(?!.*hunter2).*Hello/,
  );

  mend();
  await pass();
  expect(bot.inputs()).toEqual([expect.stringContaining("Hello")]);
});

test("/stop ends a request that waits for the history, and the wait with it", async () => {
  const signals = [];
  const bot = await reconciling((_inbox, _place, signal) => {
    signals.push(signal);
    return never();
  });
  for (const text of ["Hello", "/stop"]) await bot.say(text);
  expect([bot.inputs(), bot.texts()]).toEqual([[], [expect.stringMatching(/^Stopped/)]]);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test.each([
  ["before /new is confirmed, if the history is read quickly", SECOND / 2, 1],
  ["after /new is confirmed, if the history is out of reach", 60 * SECOND, 2],
])("a hook runs %s", async (_, readMs, postsBefore) => {
  let history = Promise.resolve();
  const sessionEnded = vi.fn(async () => bot.texts().length);
  const hooks = [{ name: "memory", sessionEnded }];
  const bot = await reconciling(() => history, undefined, { hooks });
  await bot.say("Hello");
  history = new Promise((resolve) => setTimeout(resolve, readMs));
  await bot.say("/new");
  await pass(readMs - 1);
  expect(sessionEnded).not.toHaveBeenCalled();
  await pass(SECOND);
  expect(sessionEnded).toHaveResolvedWith(postsBefore);
});
