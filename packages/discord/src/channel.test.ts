import { Events } from "discord.js";
import { expect, it } from "vitest";
import { newClient, setScene } from "../test/scene.js";
import { permissionsIn } from "./check/permissions.js";
import { checkDiscord, type DiscordOptions, discordOptionsSchema } from "./index.js";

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
  expect(() => create({ blcked: [] })).toThrow(/blcked/);
  expect(() => create({ chats: [{ id: "1", thread: true }] })).toThrow(/thread/);
  expect(() => create().setAccess({ chats: [], admin: [] })).toThrow(/admin/);
  expect(() => create({ token: " " })).toThrow(/not empty/);
  expect(discordOptionsSchema.safeParse({ chats: [], chat: [] }).success).toBe(false);
  expect(discordOptionsSchema.safeParse({ chats: ["#general"] }).success).toBe(false);
  expect(discordOptionsSchema.safeParse({ chats: () => true }).success).toBe(false);
  expect(discordOptionsSchema.parse({ chats: [1] }).chats.map(({ id }) => id)).toEqual(["1"]);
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

it("finds a mistyped id in handover or approvers", async () => {
  const { chat, ada, group } = await setScene();
  const entry = { id: group.chat, handover: [chat.role("Mods"), "12"], approvers: [ada.id, "34"] };
  const checks = await checkDiscord(newClient(chat), { token: chat.token, chats: [entry] });
  expect(checks.filter(({ ok }) => !ok).map(({ check }) => check)).toEqual([
    "Discord handover 12",
    "Discord approvers 34",
  ]);
});

it("checks the permissions that each entry needs", async () => {
  const { chat, group } = await setScene();
  const category = chat.category();
  const [inCategory, readOnly, closed] = [chat.group(category), chat.group(), chat.group()];
  chat.deny(readOnly, ["send", "files"]);
  chat.deny(closed, ["view", "files"]);
  chat.deny(inCategory, ["threads"]);
  chat.deny(group, ["threads"]);
  const check = async (chats: DiscordOptions["chats"], admins: string[] = []) =>
    (await checkDiscord(newClient(chat), { token: chat.token, chats, admins }))
      .slice(2)
      .map(({ ok, detail }) => `${ok}: ${detail.replace(/#room-\d+/g, "#")}`);
  const schedule = [{ cron: "0 8 * * *", post: "Hi." }];

  expect(await check([{ id: chat.server, threads: true }, category])).toEqual([
    "false: Give the bot Create Public Threads in #.",
    "true: The bot can see and write in 1 of the 1 channels there.",
  ]);
  expect(await check([chat.server, readOnly.chat, String(chat.thread(readOnly).thread)])).toEqual([
    "true: The bot can see and write in 2 of the 4 channels there.",
    "false: Give the bot Send Messages, Send Messages in Threads, Attach Files in #.",
    "false: Give the bot Send Messages in Threads, Attach Files in #.",
  ]);
  expect(await check([{ id: category, schedule }, chat.category()])).toEqual([
    expect.stringMatching(/^false.*cannot have a schedule/),
    expect.stringMatching(/^false.*write in no channel/),
  ]);
  expect(await check([group.chat], [chat.server])).toEqual([
    expect.stringMatching(/^true/),
    expect.stringMatching(/^false.*matches nobody/),
  ]);
  expect(await check([{ id: group.chat, allowFrom: [chat.server] }])).toEqual([
    expect.stringMatching(/^false.*matches nobody/),
  ]);
});

it("works out permissions by Discord's order of overwrites", () => {
  const member = (own: string) => ({
    bot: "9",
    guild: "1",
    roles: [
      { id: "1", name: "@everyone", permissions: "1024" },
      { id: "2", name: "a", permissions: own },
      { id: "3", name: "b", permissions: "0" },
    ],
  });
  const allow = (id: string) => ({ id, allow: "1024", deny: "0" });
  const deny = (id: string) => ({ id, allow: "0", deny: "1024" });
  const views = (permission_overwrites: ReturnType<typeof allow>[], own = "0") =>
    permissionsIn({ id: "5", type: 0, permission_overwrites }, member(own)).has("ViewChannel");
  expect(views([deny("1"), allow("4")])).toBe(false);
  expect(views([allow("2"), deny("3"), deny("1")])).toBe(true);
  expect(views([deny("9"), allow("2")])).toBe(false);
  expect(views([deny("9")], "8")).toBe(true);
});

it("redacts the token that the user's own client logged in with", async () => {
  const { chat, start } = await setScene();
  const client = newClient(chat);
  const channel = await start({ token: undefined }, client);
  await client.login(chat.token);
  expect(channel.redact(`TOKEN=${chat.token}`)).toBe("TOKEN=[redacted]");
  await client.destroy();
});
