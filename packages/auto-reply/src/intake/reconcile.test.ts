import type { Inbox } from "@turnkeeper/core";
import { expect, test } from "vitest";
import { BOB, pass, startScene } from "../../test/scene.js";

const TEAM = { chat: "team" };

/** A bot whose channel calls `reconcile(inbox, place)` before the agent reads a conversation. */
function reconciling(reconcile, script) {
  let inbox: Inbox;
  const wrapChannel = (channel) => ({
    ...channel,
    listen: (connect, report) => channel.listen(async (me) => (inbox = await connect(me)), report),
    reconcile: ({ chat }) => reconcile(inbox, { chat }),
  });
  return startScene(script, { wrapChannel });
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
