import type { Place } from "@turnkeeper/core";
import { expect, it } from "vitest";
import { newClient, setScene } from "../test/scene.js";
import { checkDiscord } from "./index.js";

it("answers a chat from when the function lists it, and catches up on it after downtime", async () => {
  const { chat, seen, start, say, heard, group, direct } = await setScene();
  const listed = new Set<string>();
  const options = { chats: (place: Place) => listed.has(place.chat) };
  const first = await start(options);
  const places = [group, chat.thread(group), direct];
  const sayEverywhere = (text: string) => places.map((place) => say(text, place));
  for (const round of [1, 2]) {
    listed.clear();
    sayEverywhere("turned away");
    await seen.until(() => seen.unlisted.length === 3 * round);
    listed.add(group.chat).add(direct.chat);
    await Promise.all(sayEverywhere("listed").map(heard));
  }
  await first.stop();
  const missed = [...sayEverywhere("missed"), say("missed", chat.thread(group))];
  await start(options);
  await Promise.all(missed.map(heard));
  expect(seen.texts()).toEqual([...Array(6).fill("listed"), ...Array(4).fill("missed")]);
  expect(seen.reports).toEqual([]);
});

it("catches up on a listed channel that has been silent so far, and on no other", async () => {
  const { chat, seen, start, say, heard, group } = await setScene();
  const [thread, sibling] = [chat.thread(group), chat.thread(group)];
  const options = { chats: (place: Place) => place.thread === thread.thread && { alwaysOn: true } };
  say("old", thread);
  const first = await start(options);
  expect(first.settings(thread)).toEqual({ id: group.chat, alwaysOn: true });
  await seen.until(() => seen.notes.has(`read:from:${group.chat}`));
  await first.stop();
  await new Promise((resolve) => setTimeout(resolve, 2));
  for (const place of [group, sibling]) say("not listed", place);
  const missed = say("missed", thread);
  seen.notes.delete(`swept:${group.chat}`);
  await start(options);
  await heard(missed);
  await seen.until(() => seen.notes.has(`swept:${group.chat}`));
  expect(seen.texts()).toEqual(["missed"]);
});

it("takes a slash command as a chat's first word", async () => {
  const { chat, seen, start, ada, direct } = await setScene();
  let isListed = false;
  await start({ chats: () => isListed });
  await chat.until(() => chat.commands().some(({ name }) => name === "new"));
  await chat.slash(direct, ada, "new");
  await chat.until(() => chat.privateReplies()[0]?.includes("not set up"));
  isListed = true;
  await chat.slash(direct, ada, "new");
  await seen.until(() => seen.received.length > 0);
  expect(seen.received).toMatchObject([{ place: direct, message: { text: "/new" } }]);
});

it("reports a function that throws, and checks the rest of the setup", async () => {
  const { chat, seen, start, say, direct } = await setScene();
  const chats = (): boolean => {
    throw new Error("no list");
  };
  await start({ chats });
  say("hi", direct);
  await seen.until(() => seen.unlisted.length > 0);
  expect(seen.reports[0]).toMatchObject({ event: "chats-failed" });
  const checks = await checkDiscord(newClient(chat), { token: chat.token, chats });
  expect(checks.map(({ ok }) => ok)).toEqual([true, true]);
});
