import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";

const mention = { mention: true };

it("fetches what it missed in new and old threads, however far back the root lies", async () => {
  const { seen, say, hear, start, stop, under, textsIn, group } = await setScene();
  const old = (await hear(group, "old", mention)).message.id;
  await stop();
  for (let n = 0; n < 1300; n++) say(group, "joined", { fields: { subtype: "channel_join" } });
  await start();
  const recent = (await hear(group, "recent", mention)).message.id;
  await stop();
  say(under(old), "under old");
  const fresh = say(group, "fresh", mention);
  say(under(fresh), "under fresh");
  say(under(recent), "under recent");
  await start();
  await seen.until(() => seen.received.length === 6);
  expect([old, fresh, recent].map(textsIn)).toEqual([
    ["@keeper old", "under old"],
    ["@keeper fresh", "under fresh"],
    ["@keeper recent", "under recent"],
  ]);
  expect(seen.offered).toHaveLength(6);
});

it.each(["refresh", "cut"])(
  "after a %s of the socket, waits for history and is deaf meanwhile",
  async (how) => {
    const { chat, seen, say, hear, group } = await setScene();
    await hear(group, "before");
    chat.intercept((method) => (method === "conversations.history" ? 503 : undefined));
    chat.dropSocket(how);
    await chat.until(() => !chat.listening());
    say(group, "missed");
    await seen.until(() => seen.deafness.at(-1)?.includes("HTTP 503"));
    say(group, "live");
    chat.intercept(undefined);
    await seen.until(() => seen.received.length === 3);
    expect(seen.texts()).toEqual(["before", "missed", "live"]);
    expect(seen.deafness.at(-1)).toBeUndefined();
  },
);

it("does not answer later what it turned away while a chat was off the list", async () => {
  const { seen, channel, options, hear, start, stop, group } = await setScene();
  channel.setAccess({ chats: [] });
  await hear(group, "turned away");
  await stop();
  channel.setAccess({ chats: options.chats });
  await start();
  await hear(group, "again");
  expect(seen.texts()).toEqual(["again"]);
});

it("finds the edits and deletions of its downtime before a turn, but none in a refusal", async () => {
  const { chat, seen, channel, hear, start, stop, group } = await setScene();
  const { place } = await hear(group, "kept", mention);
  const [edited, deleted] = [await hear(place, "tpyo"), await hear(place, "secret")];
  seen.inbox.recent = async () => seen.received.map(({ message: { id } }) => ({ id }));
  const { signal } = new AbortController();
  await stop();
  chat.edit(group, edited.message.id, "typo");
  chat.remove(group, deleted.message.id);
  await start();
  await channel.reconcile(place, signal);
  expect(seen.edits[0]).toMatchObject({ place, message: { text: "typo" } });
  expect(seen.deletions[0]).toEqual({ place, ids: [deleted.message.id] });

  await stop();
  chat.kick(group);
  await start();
  seen.deletions.length = 0;
  await channel.reconcile(place, signal);
  expect(seen.deletions).toEqual([]);
});

it("catches up on a chat that a slash command has listed", async () => {
  const { chat, seen, say, start, stop, ada } = await setScene();
  const other = chat.group();
  seen.takesOffer = () => Boolean(seen.allowed.add(other.chat));
  await chat.slash(other, ada, "/turnkeeper allow");
  await stop();
  say(other, "missed");
  await start();
  await seen.until(() => seen.received[0]);
  expect(seen.texts()).toEqual(["missed"]);
});

it("finds the edits and deletions of the time in which a chat was not listed", async () => {
  const { chat, seen, channel, options, hear, settled, group } = await setScene();
  const { place, message: root } = await hear(group, "tpyo", mention);
  const { message: secret } = await hear(place, "secret");
  seen.inbox.recent = async () => [root, secret];
  async function whileUnlisted(change) {
    channel.setAccess({ chats: [] });
    change();
    await settled();
    channel.setAccess({ chats: options.chats });
    await channel.reconcile(place, new AbortController().signal);
  }
  await whileUnlisted(() => chat.edit(group, root.id, "typo"));
  expect(seen.edits).toMatchObject([{ place, message: { text: "typo" } }]);
  await whileUnlisted(() => chat.remove(group, secret.id));
  expect(seen.deletions).toEqual([{ place, ids: [secret.id] }]);
});

it("skips no missed message while its token is refused", async () => {
  const { chat, seen, say, start, stop, group } = await setScene();
  await stop();
  say(group, "missed");
  chat.intercept((method) => (method === "conversations.history" ? "token_revoked" : undefined));
  await start();
  await seen.until(() => seen.deafness.at(-1) ?? seen.reports[0]);
  expect(seen.deafness.at(-1)).toContain("revoked");
  chat.intercept(undefined);
  await seen.until(() => seen.received[0]);
  expect(seen.texts()).toEqual(["missed"]);
});
