import { CHAT_COMMANDS } from "@turnkeeper/core";
import { expect, it } from "vitest";
import { setScene } from "../test/scene.js";

it("lists all under a server or category, and the nearest entry's settings win", async () => {
  const { chat, seen, start, say, heard, group, direct } = await setScene();
  const category = chat.category();
  const [inCategory, own] = [chat.group(category), chat.group(category)];
  const [thread, ownThread] = [chat.thread(inCategory), chat.thread(inCategory)];
  const schedule = [{ cron: "0 8 * * *", post: "Good morning." }];
  const channel = await start({
    chats: [
      { id: chat.server, model: "server", alwaysOn: true, schedule },
      { id: category, model: "category" },
      { id: own.chat, model: "channel" },
      { id: String(ownThread.thread), model: "thread" },
    ],
  });
  const places = [group, inCategory, thread, own, ownThread, chat.group(category)];
  for (const place of places) await heard(say("hi", place));
  expect(places.map(channel.settings)).toEqual([
    { id: chat.server, model: "server", alwaysOn: true },
    ...Array(2).fill({ id: category, model: "category" }),
    { id: own.chat, model: "channel" },
    { id: ownThread.thread, model: "thread" },
    { id: category, model: "category" },
  ]);
  say("hi", direct);
  expect(await seen.until(() => seen.unlisted[0])).toEqual(direct);
  expect(seen.reports).toEqual([]);
});

it("knows what is listed on a machine without the gateway, and follows a channel that moves", async () => {
  const { chat, seen, start, follow, say, heard, group } = await setScene();
  const category = chat.category();
  const first = chat.group(category);
  const options = { chats: [category] };
  await start(options);
  await heard(say("hi", first));
  const follower = await follow(options);
  expect(follower.settings(chat.thread(first))).toEqual({ id: category });

  say("said outside");
  await seen.until(() => seen.unlisted.length === 1);
  expect([...seen.notes.keys()].join()).not.toContain(group.chat);
  chat.move(group, category);
  chat.move(first, undefined);
  await heard(say("said inside"));
  say("moved out", first);
  await seen.until(() => seen.unlisted.length === 2);
  for (const place of [group, first]) await follower.loadSettings?.(place);
  expect([group, first].map(follower.settings)).toEqual([{ id: category }, undefined]);
  expect(seen.texts()).toEqual(["hi", "said inside"]);
});

it("catches up on a category's old and new channels, but not on the past of one moved in", async () => {
  const { chat, seen, start, say, heard, group } = await setScene();
  const category = chat.category();
  const [silent, closed] = [chat.group(category), chat.group(category)];
  chat.deny(closed, ["view"]);
  // As 0.1.0 left it, which took the id and heard nothing under it.
  seen.notes.set(`read:from:${category}`, category);
  say("before the bot", silent);
  const options = { chats: [category] };
  const surveyed = () => seen.until(() => seen.notes.has(`read:surveyed:${category}`));
  const channel = await start(options);
  await surveyed();
  await channel.stop();

  say("while closed", closed);
  say("while outside", group);
  chat.deny(closed, []);
  chat.move(group, category);
  const made = chat.group(category);
  const missed = [silent, made, chat.thread(made)].map((place) => say("missed", place));
  await start(options);
  await Promise.all([...missed, say("live", closed), say("live", group)].map(heard));
  expect(seen.texts().sort()).toEqual(["live", "live", "missed", "missed", "missed"]);
  expect(seen.reports).toEqual([]);
});

it("does not read the past of a server's new channel that is then opened to it", async () => {
  const { chat, seen, start, say, heard } = await setScene();
  await start({ chats: [chat.server] });
  await seen.until(() => seen.notes.has(`read:surveyed:${chat.server}`));
  const staff = chat.group();
  await heard(say("first", chat.group()));
  chat.deny(staff, ["view"]);
  say("among staff", staff);
  chat.deny(staff, []);
  await heard(say("welcome", staff));
  expect(seen.texts()).toEqual(["first", "welcome"]);
});

it("follows a server from when setAccess lists it", async () => {
  const { chat, seen, start, say, heard, group } = await setScene();
  const channel = await start({ chats: [] });
  say("not yet");
  await seen.until(() => seen.unlisted[0]);
  expect(() => channel.setAccess({ chats: ["#general"] })).toThrow(/all digits/);
  channel.setAccess({ chats: [chat.server] });
  await seen.until(() => seen.notes.has(`read:from:${group.chat}`));
  await channel.stop();
  const missed = say("missed");
  await start({ chats: [chat.server] });
  await heard(missed);
});

it("catches up on an allowed chat, but not on its code or the time that it was not allowed", async () => {
  const { seen, start, say, heard, direct } = await setScene();
  seen.takesOffer = ({ text }) => text === "code" && Boolean(seen.allowed.add(direct.chat));
  let channel = await start({ chats: [] });
  for (const round of [1, 2]) {
    seen.allowed.clear();
    say("turned away", direct);
    const code = say("code", direct);
    await seen.until(() => [...seen.notes.values()].includes(code));
    await channel.stop();
    const missed = say(`missed ${round}`, direct);
    channel = await start({ chats: [] });
    await heard(missed);
  }
  expect(seen.texts()).toEqual(["missed 1", "missed 2"]);
});

it("gives roles with messages, commands and presses, and with history where a role is named", async () => {
  const { chat, seen, start, say, heard, send, ada, group } = await setScene();
  const roles = [chat.role("Staff")];
  chat.setRoles(ada, roles);
  let lookups = 0;
  chat.intercept((request) => {
    if (request.includes("/members/")) lookups += 1;
    return undefined;
  });
  let channel = await start();
  await heard(say("this may come as history"));
  await heard(say("live"));
  await chat.until(() => chat.commands().length === CHAT_COMMANDS.length);
  await chat.slash(group, ada, "new");
  await send(channel, "Well?", { buttons: [{ label: "Yes", value: "tk:1" }] });
  await chat.press(await chat.until(() => chat.posts()[0]), "Yes", ada);
  await seen.until(() => seen.texts().includes("/new"));
  const senders = [
    ...seen.received.slice(1).map(({ message }) => message.sender),
    seen.presses[0]?.by,
  ];
  expect(senders).toEqual(Array(3).fill({ ...ada, roles }));

  for (const [options, expected, total] of [
    [{ admins: [ada.id] }, undefined, 0],
    [{ admins: roles }, roles, 1],
    [{ chats: [{ id: chat.server, allowFrom: roles }] }, roles, 2],
  ] as const) {
    await channel.stop();
    const missed = [say("one"), say("two")];
    channel = await start(options as Parameters<typeof start>[0]);
    for (const id of missed) expect((await heard(id)).message.sender.roles).toEqual(expected);
    expect(lookups).toBe(total);
  }
});

it("gives a person who is a command's argument as their id", async () => {
  const { chat, seen, start, say, heard, ada, group } = await setScene();
  const name = String(CHAT_COMMANDS.find(({ argument }) => argument)?.name);
  const [bob, bot] = [chat.person("Bob").id, chat.bot.id];
  await start();
  for (const [typed, text] of [
    [`/${name} <@${bob}>`, `/${name} ${bob}`],
    [`<@${bot}> /${name} <@!${bob}>`, `@keeper /${name} ${bob}`],
    [`/${name} <@${bob}> <@${bot}>`, `/${name} ${bob} @keeper`],
    [`/${name} <@${bot}>`, `/${name} @keeper`],
    [`/${name} ask <@${bob}> first`, `/${name} ask @Bob first`],
    [`/slap <@${bob}>`, "/slap @Bob"],
  ] as const) {
    expect((await heard(say(typed))).message.text).toBe(text);
  }
  await chat.until(() => chat.commands().length === CHAT_COMMANDS.length);
  await chat.slash(group, ada, name, `<@${bob}>`);
  expect(await seen.until(() => seen.texts()[6])).toBe(`/${name} ${bob}`);
});

it("gives the roles of a quoted person and of a command's target, where a role is listed", async () => {
  const { chat, seen, start, say, heard, ada, group, direct } = await setScene();
  const [bob, roles] = [chat.person("Bob"), [chat.role("Muted")]];
  chat.setRoles(bob, roles);
  const rolesIn = async (id) => (await heard(id)).message.rolesOf;
  await start({ blocked: roles });
  const replyTo = chat.say(group, { from: bob, text: "visit scam.example" });
  const expected = { [bob.id]: roles };
  expect(await rolesIn(chat.say(group, { from: ada, text: "look", replyTo }))).toEqual(expected);
  expect(await rolesIn(say(`/block <@${bob.id}>`))).toEqual(expected);
  expect(await rolesIn(say(`/block ${bob.id}`, direct))).toEqual(expected);
  expect(await rolesIn(say(`ask <@${bob.id}>`))).toBeUndefined();
  await chat.until(() => chat.commands().length === CHAT_COMMANDS.length);
  await chat.slash(group, ada, "block", `<@${bob.id}>`);
  expect((await seen.until(() => seen.received[5])).message.rolesOf).toEqual(expected);
});

it("gives a thread's schedule to the thread's conversation alone, on every machine", async () => {
  const { chat, start, follow, ada, group } = await setScene();
  const thread = chat.thread(group);
  const schedule = [{ cron: "0 8 * * *", prompt: "Sum up." }];
  const options = { chats: [{ id: thread.thread, schedule }] };
  const leader = await start(options);
  const places = await Promise.all([thread.thread, group.chat, ada.id].map(leader.placeOf));
  expect(places).toEqual([thread, group, { chat: ada.id }]);
  const follower = await follow(options);
  const asChat = { chat: thread.thread };
  await follower.loadSettings(asChat);
  for (const { settings } of [leader, follower]) {
    expect([settings(thread).schedule, settings(asChat).schedule]).toEqual([schedule, undefined]);
  }
});

it("never answers what was said while a chat was off the list", async () => {
  const { chat, seen, start, say, heard, group, direct } = await setScene();
  const [thread, listedAlone] = [chat.thread(group), chat.thread(chat.group())];
  const places = [group, thread, listedAlone, direct];
  const options = { chats: [group.chat, listedAlone.thread, direct.chat] };
  await (await start(options)).stop();
  const without = await start({ chats: [] });
  for (const place of places) say("deploy now", place);
  await seen.until(() => seen.unlisted.length === places.length);
  await without.stop();
  const missed = places.map((place) => say("missed", place));
  await start(options);
  await Promise.all(missed.map(heard));
  expect(seen.texts()).toEqual(Array(4).fill("missed"));
});
