import { describe, expect, it } from "vitest";
import { freePort, gate, scene } from "../../test/scene.js";

const WAYS = {
  polling: async () => "poll",
  "a webhook": async () => {
    const port = await freePort();
    return { webhook: { url: `http://127.0.0.1:${port}/hook`, secret: "s3cret", port } };
  },
  "the bot's own polling": async () => undefined,
};

describe("an edit", () => {
  it.each(Object.keys(WAYS))("is confirmed only once it is stored, with %s", async (way) => {
    const { tg, seen, listen, newBot, next, ada, group } = await scene();
    const receive = await WAYS[way]();
    async function start() {
      const bot = newBot();
      const channel = await listen({ receive, allowedUpdates: ["poll"] }, bot);
      return { bot, channel, running: receive ? undefined : bot.start() };
    }
    const first = await start();
    const { message } = await next(() => tg.say(group, { from: ada, text: "we meet at 5" }));

    const [offered, store] = [gate(), gate()];
    seen.beforeReceive = () => {
      offered.open();
      return store.passed;
    };
    tg.edit(group, message.id, { text: "at 7", mention: true, fields: { edit_date: 2e9 } });
    await offered.passed;
    // A round trip, in which a channel that did not wait for the store would confirm.
    await newBot().api.getMe();
    await Promise.all([first.bot.stop(), first.channel.stop()]);
    store.fail(new Error("Shutting down."));
    await first.running;
    expect([tg.unconfirmed(), seen.edits]).toEqual([1, []]);

    seen.beforeReceive = () => undefined;
    await start();
    await tg.until(() => tg.unconfirmed() === 0);
    const edited = { ...message, text: "@turnkeeper_bot at 7", callsBot: true };
    expect(seen.edits).toEqual([{ place: group, message: edited, editedAt: 2e12 }]);
  });

  it("goes on to the bot's handlers, and from an unlisted chat only there", async () => {
    const { tg, seen, listen, newBot, ada, group } = await scene();
    const [bot, theirs] = [newBot(), []];
    await listen({}, bot);
    bot.on("edited_message", ({ editedMessage }) => theirs.push(editedMessage.text));
    const other = tg.group();
    tg.edit(other, tg.say(other, { from: ada, text: "a" }), { text: "unlisted" });
    tg.edit(group, tg.say(group, { from: ada, text: "a" }), { text: "listed" });
    await tg.until(() => tg.unconfirmed() === 0);
    expect(theirs).toEqual(["unlisted", "listed"]);
    expect(seen.edits).toMatchObject([{ message: { text: "listed" } }]);
  });

  it("of a live location is passed on only when the sharing ends", async () => {
    const { tg, seen, listen, ada, group } = await scene();
    await listen();
    const at = (latitude, live_period) => ({ location: { latitude, longitude: 1, live_period } });
    const id = tg.say(group, { from: ada, text: "", fields: at(1, 900) });
    for (const fields of [at(2, 900), at(3, 900), at(4)]) tg.edit(group, id, { fields });
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.edits).toMatchObject([{ message: { attachments: [{ text: "4, 1" }] } }]);
  });
});
