import { describe, expect, it } from "vitest";
import { gate, scene } from "../../test/scene.js";

describe("polling", () => {
  it("confirms a message only once it is stored", async () => {
    const { tg, seen, listen, ada, group } = await scene();
    const store = gate();
    seen.beforeReceive = () => store.passed;
    const channel = await listen();
    tg.say(group, { from: ada, text: "hi" });
    await seen.until(() => seen.offered.length === 1);
    await channel.stop();
    expect(tg.unconfirmed()).toBe(1);
    store.open();
    await listen();
    await tg.until(() => tg.unconfirmed() === 0);
  });

  it("does not confirm it when an error boundary hides the failure", async () => {
    const { tg, seen, listen, newBot, ada, group } = await scene();
    const bot = newBot();
    bot.use((_, next) => next().catch(() => undefined));
    seen.beforeReceive = () => Promise.reject(new Error("Shutting down."));
    await listen({}, bot);
    tg.say(group, { from: ada, text: "hi" });
    await seen.until(() => seen.offered.length === 2);
    expect(tg.unconfirmed()).toBe(1);
  });

  it("runs the bot's other handlers, and goes on when one throws", async () => {
    const { tg, listen, newBot, next, ada, group } = await scene();
    const bot = newBot();
    const caught = [];
    await listen({}, bot);
    bot.on("message", ({ message }) => Promise.reject(message.text));
    bot.catch(({ error }) => caught.push(error));
    tg.say(tg.group(), { from: ada, text: "theirs" });
    await next(() => tg.say(group, { from: ada, text: "ours" }));
    expect(caught).toEqual(["theirs"]);
  });

  it.each(["no-connection", "bad-gateway"])("is deaf during %s, and recovers", async (outage) => {
    const { tg, seen, listen, next, ada, group } = await scene();
    await listen();
    await tg.until(() => tg.listening());
    await tg.outage(outage);
    await seen.until(() => seen.deafness.length > 0);
    await tg.outage(undefined);
    await next(() => tg.say(group, { from: ada, text: "hi" }));
    expect([seen.deafness[0], seen.deafness.at(-1)]).toEqual([expect.any(String), undefined]);
  });

  it("names a rival poller, and outlasts it", async () => {
    const { tg, seen, listen, newBot, next, ada, group } = await scene();
    await listen();
    await tg.until(() => tg.listening());
    await newBot().api.getUpdates();
    expect(await seen.until(() => seen.deafness[0])).toMatch(/Another program.*409/);
    await next(() => tg.say(group, { from: ada, text: "hi" }));
    expect(seen.deafness.at(-1)).toBeUndefined();
  });

  it("removes a webhook and a filter that are in the way, and keeps what waits", async () => {
    const { tg, seen, listen, newBot, next, reported, ada, group } = await scene();
    tg.say(group, { from: ada, text: "waiting" });
    await newBot().api.setWebhook("https://example.com/old", { allowed_updates: ["poll"] });
    await listen();
    await reported("telegram-webhook-removed");
    await seen.until(() => seen.received[0]);
    await next(() => tg.say(group, { from: ada, text: "new" }));
    expect([seen.texts(), seen.deafness]).toEqual([["waiting", "new"], []]);
  });
});

describe("starting", () => {
  it("in an outage connects once it is over", async () => {
    const { tg, seen, listen, next, ada, group } = await scene();
    await tg.outage("no-connection");
    await listen();
    expect([seen.bots, seen.reports]).toMatchObject([[], [{ event: "telegram-unreachable" }]]);
    await tg.outage(undefined);
    await next(() => tg.say(group, { from: ada, text: "hi" }));
    expect(seen.bots).toEqual([tg.bot]);
  });

  it("warns of privacy mode only if a group is listed", async () => {
    const { seen, listen, ada } = await scene({ privacyMode: true });
    await (await listen({ chats: [ada.id] })).stop();
    expect(seen.reports).toEqual([]);
    await listen();
    expect(seen.reports).toMatchObject([{ message: expect.stringContaining("/setprivacy") }]);
  });

  it.each([
    [{ recieve: "poll" }, "recieve"],
    [{ chats: [{ id: "1", alwayson: true }] }, "alwayson"],
    [
      { receive: { webhook: { url: "https://example.com", secret: "a", port: 1, hots: "b" } } },
      "hots",
    ],
    [{ receive: "push" }, '"poll"'],
    [
      { receive: { webhook: { url: "https://example.com", secret: "a b", port: 1 } } },
      "letters, digits",
    ],
  ])("refuses the options %j", async (options, words) => {
    const { create } = await scene();
    expect(() => create(options)).toThrow(words);
  });
});
