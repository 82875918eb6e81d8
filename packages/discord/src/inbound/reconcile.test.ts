import { expect, it } from "vitest";
import { setChangingScene } from "../../test/scene.js";

const HISTORY = /^GET \/channels\/\d+\/messages$/;
const never = new AbortController().signal;

/** A bot that has heard what `talk` says, and has then stopped. */
async function afterTalk(talk, options) {
  const scene = await setChangingScene();
  const channel = await scene.start(options?.(scene));
  const said = await talk(scene, channel);
  await channel.stop();
  scene.events.length = 0;
  return { ...scene, said };
}

const hear = async ({ say, heard }, text, place) => (await heard(say(text, place))).message.id;

it.each(["group", "thread", "direct"])(
  "passes on what was deleted and edited in a %s before anything new",
  async (kind) => {
    const { chat, start, say, heard, events, said } = await afterTalk(async (scene) => {
      const place = kind === "thread" ? scene.chat.thread(scene.group) : scene[kind];
      const ids = [];
      for (const text of ["secret", "kept", "at 5", "last"])
        ids.push(await hear(scene, text, place));
      return { place, ids };
    });
    const { place, ids } = said;
    chat.purge(place, [ids[0], ids[3]]);
    chat.edit(place, ids[2], "at 7");
    const missed = say("missed", place);
    await start();
    await heard(missed);
    expect(events.slice(0, 2)).toMatchObject([
      { type: "deleted", place, ids: [ids[0], ids[3]] },
      { type: "edited", place, message: { id: ids[2], text: "at 7" } },
    ]);
  },
);

it("finds deletions in a channel and a thread that have no new message", async () => {
  const { chat, start, events, eventCount, said } = await afterTalk(async (scene) => {
    const places = [scene.group, scene.chat.thread(scene.group)];
    return Promise.all(
      places.map(async (place) => ({ place, ids: [await hear(scene, "a", place)] })),
    );
  });
  for (const { place, ids } of said) chat.remove(place, ids[0]);
  await start();
  await eventCount(2);
  expect(events).toMatchObject(said);
});

it("holds a turn until the history can be read, on a machine without the gateway", async () => {
  const { chat, seen, follow, events, group, said } = await afterTalk((scene) =>
    hear(scene, "deploy"),
  );
  chat.remove(group, said);
  chat.intercept((request) => (HISTORY.test(request) ? 500 : undefined));
  const channel = await follow();
  const waiting = channel.reconcile(group, never);
  await seen.until(() => seen.reports.find(({ event }) => event === "discord-history-failed"));
  const stop = new AbortController();
  const stopped = channel.reconcile(group, stop.signal);
  stop.abort();
  await stopped;
  chat.intercept(undefined);
  await waiting;
  expect(events).toEqual([{ type: "deleted", place: group, ids: [said] }]);

  chat.outage("rest");
  await channel.reconcile(group, never);
});

it("deletes nothing where the bot may no longer read the history, or view the channel", async () => {
  const { chat, follow, events, group } = await afterTalk((scene) => hear(scene, "kept"));
  for (const permission of ["history", "view"]) {
    chat.deny(group, [permission]);
    await (await follow()).reconcile(group, never);
  }
  expect(events).toEqual([]);
});

it("looks for a thread's starter in the channel, and for a forum post's in the post", async () => {
  const options = ({ chat }) => ({ chats: [chat.server] });
  const scene = await afterTalk(async (scene) => {
    const { chat, group } = scene;
    const threads = [chat.thread(chat.forum(), { name: "Post" })];
    for (const text of ["kept", "deleted", "at 5"]) {
      threads.push(chat.thread(group, { name: "Title", from: await hear(scene, text) }));
    }
    for (const thread of threads) await hear(scene, "ok", thread);
    return threads;
  }, options);
  const { chat, follow, events, group, said } = scene;
  const [, , deleted, edited] = said;
  chat.remove(group, deleted.thread);
  chat.edit(group, edited.thread, "at 7");
  const channel = await follow(options(scene));
  for (const thread of said) await channel.reconcile(thread, never);
  expect(events).toMatchObject([
    { type: "deleted", place: deleted, ids: [deleted.thread] },
    { type: "edited", place: edited, message: { text: "at 7", attachments: [{ text: "Title" }] } },
  ]);
});

it("passes on the deletion of a quoted message and of a post, but not their edits", async () => {
  const { chat, seen, follow, say, send, events, group } = await setChangingScene();
  const [gone, changed] = [say("gone"), say("old")];
  const posts = [];
  seen.inbox.recent = async () => [
    ...posts.map((id) => ({ id })),
    ...[changed, gone].map((id) => ({ id, onlyQuoted: true })),
  ];
  const channel = await follow();
  for (const text of ["a", "b"]) posts.push((await send(channel, text)).id);
  chat.purge(group, [gone, posts[0]]);
  chat.edit(group, changed, `<@${chat.bot.id}> new`);
  await send(channel, "c", { replace: posts[1] });
  await channel.reconcile(group, never);
  expect(events).toEqual([{ type: "deleted", place: group, ids: [gone, posts[0]] }]);
});

it.each([
  { apart: 0, stored: 450, requests: 5, deleted: [0, 223, 449] },
  { apart: 150, stored: 25, requests: 20, deleted: [12, 24] },
])("compares messages that lie $apart apart in $requests requests", async (row) => {
  const { chat, seen, follow, say, events, group } = await setChangingScene();
  const ids = Array.from({ length: row.stored }, () => {
    for (let n = 0; n < row.apart; n += 1) say("not stored");
    return say("stored");
  });
  seen.inbox.recent = async () => ids.map((id) => ({ id })).reverse();
  chat.purge(group, [ids[0], ...row.deleted.filter(Boolean).map((index) => ids[index])]);
  let requests = 0;
  chat.intercept((request) => void (HISTORY.test(request) && requests++));
  await (await follow()).reconcile(group, never);
  expect(events[0].ids.toSorted()).toEqual(row.deleted.map((index) => ids[index]));
  expect(requests).toBe(row.requests);
});

it.each(["running", "down"])(
  "erases a thread that is deleted while the bot is %s",
  async (state) => {
    const scene = await setChangingScene();
    const { chat, start, follow, events, eventCount, group } = scene;
    const channel = await start();
    const thread = chat.thread(group, { name: "Title" });
    const id = await hear(scene, "secret", thread);
    if (state === "down") await channel.stop();
    chat.deleteThread(thread);
    if (state === "down") await (await follow()).reconcile(thread, never);
    await eventCount(3);
    expect(events[2]).toEqual({
      type: "deleted",
      place: thread,
      ids: [id, `${thread.thread}:title`],
    });
  },
);

it("finds a deletion from the time when a chat was not listed", async () => {
  const scene = await setChangingScene();
  const { chat, seen, start, say, events, group } = scene;
  let isListed = true;
  await start({ chats: () => isListed });
  const id = await hear(scene, "secret");
  isListed = false;
  chat.remove(group, id);
  say("turned away");
  await seen.until(() => seen.unlisted[0]);
  isListed = true;
  await hear(scene, "back");
  expect(events[1]).toEqual({ type: "deleted", place: group, ids: [id] });
});
