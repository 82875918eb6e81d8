import { expect, it, vi } from "vitest";
import { setChangingScene } from "../../test/scene.js";

const never = new AbortController().signal;

it("gives a person's roles as they are now, and none in a direct chat", async () => {
  const { chat, start, ada, group, direct } = await setChangingScene();
  const role = chat.role("staff");
  chat.setRoles(ada, [role]);
  const channel = await start({ admins: [role] });
  expect(await channel.rolesOf(group, ada.id, never)).toEqual([role]);
  chat.setRoles(ada, []);
  expect(await channel.rolesOf(group, ada.id, never)).toEqual([]);
  expect(await channel.rolesOf(direct, ada.id, never)).toBeUndefined();
});

it("says that a deleted thread is gone, and not a channel that is closed to the bot", async () => {
  const { chat, seen, start, say, heard, group } = await setChangingScene();
  const gone = vi.fn(() => seen.inbox.notes.set("gone", "yes"));
  seen.inbox.gone = gone;
  const thread = chat.thread(group);
  const first = await start();
  await heard(say("one"));
  await heard(say("two", thread));
  chat.deleteThread(thread);
  await seen.until(() => gone.mock.calls.length > 0);
  await first.stop();
  chat.deny(group, ["view"]);
  await (await start()).reconcile(group, never);
  expect(new Set(gone.mock.calls.map(([place]) => place.thread))).toEqual(new Set([thread.thread]));
});

it("reads what a chat missed while it waited for a restore's confirmation", async () => {
  const { seen, start, say, heard, group, ada } = await setChangingScene();
  const allowed = new Set([group.chat]);
  let isConfirmed = false;
  const offered = [];
  seen.inbox.allowed = () => allowed;
  seen.inbox.awaitsConfirmation = async () => !(isConfirmed && allowed.add(group.chat));
  seen.inbox.offer = (_, { id }) =>
    seen.inbox.notes.set("offers", `${offered.push(id)}`).then(() => false);
  const first = await start({ chats: [ada.id] });
  await heard(say("one"));
  await first.stop();
  allowed.clear();
  say("two");
  await start({ chats: [ada.id] });
  await heard(say("hello", { chat: ada.id }));
  const turnedAway = say("three");
  await seen.until(() => offered.includes(turnedAway));
  isConfirmed = true;
  await heard(say("four"));
  const texts = seen.received.map(({ message }) => message.text);
  expect(texts.slice(-3)).toEqual(["two", "three", "four"]);
});
