import { Events } from "discord.js";
import { expect, it } from "vitest";
import { gate, newClient, setChangingScene } from "../../test/scene.js";

it.each([
  { cached: true, intents: ["Guilds", "GuildMessages", "DirectMessages", "MessageContent"] },
  { cached: false, intents: ["GuildMessages", "DirectMessages", "MessageContent"] },
] as const)(
  "passes on edits and deletions behind their message (cached: $cached)",
  async ({ intents }) => {
    const { chat, seen, start, say, events, eventCount, group, direct } = await setChangingScene();
    const client = newClient(chat, { intents, waitGuildTimeout: 0 });
    await start({}, client);
    for (const place of [group, chat.thread(group), direct]) {
      events.length = 0;
      const stored = gate();
      seen.beforeReceive = () => stored.opened;
      const id = say("at 5", place);
      await seen.until(() => seen.offered.includes(id));
      const arrived = new Promise((resolve) =>
        client.on(Events.Raw, ({ t }) => t === "MESSAGE_DELETE" && resolve(t)),
      );
      const before = Date.now();
      chat.edit(place, id, `<@${chat.bot.id}> at 7`);
      chat.remove(place, id);
      await arrived;
      stored.open();
      await eventCount(3);
      expect(events).toMatchObject([
        { type: "received", place, message: { id, text: "at 5" } },
        { type: "edited", place, message: { id, text: "@keeper at 7", callsBot: true } },
        { type: "deleted", place, ids: [id] },
      ]);
      expect(events[1]?.at).toBeGreaterThanOrEqual(before);
    }
  },
);

it("takes no other update for an edit, and skips its own edits and unlisted chats", async () => {
  const { chat, start, say, heard, send, events, eventCount, group } = await setChangingScene();
  const channel = await start();
  const unlisted = chat.group();
  const [id, elsewhere] = [say("one"), say("elsewhere", unlisted)];
  await heard(id);
  chat.edit(unlisted, elsewhere, "changed");
  chat.remove(unlisted, elsewhere);
  chat.update(group, id, { pinned: true });
  chat.edit(group, id, "two");
  chat.update(group, id, { pinned: false });
  for (const text of ["a", "b"]) await send(channel, text);
  const [first = "", second = ""] = chat.posts().map((post) => post.id);
  await send(channel, "changed", { replace: first });
  chat.remove(group, first);
  chat.purge(group, [id, second]);
  await eventCount(4);
  expect(events).toMatchObject([
    { type: "received" },
    { type: "edited" },
    { ids: [first] },
    { ids: [id, second] },
  ]);
});

it("finds whose direct chat a deletion is in, after a restart", async () => {
  const { chat, start, say, heard, events, eventCount, direct } = await setChangingScene();
  const options = { chats: () => true };
  const first = await start(options);
  const id = say("secret", direct);
  await heard(id);
  await first.stop();
  // The search for missed messages would tell it.
  chat.intercept((request) => (request === `GET /channels/${direct.chat}` ? 500 : undefined));
  await start(options);
  chat.remove(direct, id);
  await eventCount(2);
  expect(events.at(-1)).toEqual({ type: "deleted", place: direct, ids: [id] });
});

it("waits for the content of an app's message that is still loading", async () => {
  const { chat, start, heard, ada, group } = await setChangingScene();
  await start();
  const id = chat.say(group, { from: ada, fromBot: true, text: "", fields: { flags: 128 } });
  chat.update(group, id, { flags: 0, content: "You rolled 4." });
  expect((await heard(id)).message.text).toBe("You rolled 4.");
});
