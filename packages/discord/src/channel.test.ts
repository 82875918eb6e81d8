import { Events } from "discord.js";
import { expect, it } from "vitest";
import { newClient, setScene } from "../test/scene.js";
import { checkDiscord, discordOptionsSchema } from "./index.js";

it("attaches before the user logs in, and leaves their client running at stop", async () => {
  const { chat, seen, start, say, heard, send, direct } = await setScene();
  const client = newClient(chat);
  const channel = await start({ token: undefined }, client);
  expect(seen.bots).toEqual([]);
  expect(await send(channel, "too soon")).toMatchObject({ outcome: "later" });
  await client.login(chat.token);
  // The client has no Partials.Channel, so discord.js itself may drop this one.
  await heard(say("hello", direct));
  await channel.stop();

  const theirs = new Promise((resolve) => client.once(Events.MessageCreate, resolve));
  say("theirs");
  expect(await theirs).toMatchObject({ content: "theirs" });
  expect(seen.texts()).toEqual(["hello"]);
  await client.destroy();
  expect(await send(channel, "last words")).toMatchObject({ outcome: "sent" });
});

it("stops while it still waits for the user's login", async () => {
  const { chat, seen, start } = await setScene();
  const client = newClient(chat);
  await (await start({ token: undefined }, client)).stop();
  expect(client.listenerCount(Events.ClientReady)).toBe(0);
  expect(seen.reports).toEqual([]);
});

it("warns of each missing intent, and rejects a client that can hear nothing", async () => {
  const { chat, seen, start } = await setScene();
  await expect(start({}, newClient(chat, { intents: ["Guilds"] }))).rejects.toThrow(
    "Add GatewayIntentBits.GuildMessages",
  );
  await start({}, newClient(chat, { intents: ["Guilds", "GuildMessages"] }));
  expect(seen.reports.map(({ message }) => /Bits\.(\w+)/.exec(message)?.[1])).toEqual([
    "DirectMessages",
    "MessageContent",
  ]);
});

it("checks its options", async () => {
  const { create } = await setScene();
  expect(() => create({ chats: ["#general"] })).toThrow(/all digits.*\n.*chats/);
  expect(() => create({ admins: ["ada"] })).toThrow(/all digits.*\n.*admins/);
  expect(() => create({ token: " " })).toThrow(/not empty/);
  expect(discordOptionsSchema.safeParse({ chats: [], chat: [] }).success).toBe(false);
  expect(discordOptionsSchema.parse({ chats: [1], token: "Bot abc\n" })).toEqual({
    chats: [{ id: "1" }],
    admins: [],
    token: "abc",
  });
});

it("checks a sound setup over REST alone", async () => {
  const { chat, say, ada, group } = await setScene();
  say("hi");
  const checks = await checkDiscord(newClient(chat), {
    token: chat.token,
    chats: [group.chat, ada.id],
  });
  expect(checks.map(({ ok }) => ok)).toEqual([true, true, true, true]);
  expect(chat.sessions().identified).toBe(0);
});

it("gives each failed check its remedy", async () => {
  const { chat, say, group } = await setScene({ messageContent: false });
  const failed = (detail: RegExp) => ({ ok: false, detail: expect.stringMatching(detail) });
  const hidden = chat.group();
  chat.deny(hidden, ["view"]);
  chat.deny(group, ["history"]);
  say("hi");
  const chats = [hidden.chat, group.chat, "123"];
  expect(await checkDiscord(newClient(chat), { token: chat.token, chats })).toMatchObject([
    { ok: true },
    failed(/Turn on Message Content Intent/),
    failed(/view the channel/),
    failed(/Read Message History/),
    failed(/neither a channel's nor a person's/),
  ]);
  expect(await checkDiscord(newClient(chat), { token: "wrong", chats })).toMatchObject([
    failed(/Reset it/),
  ]);
});
