import { expect, it } from "vitest";
import { setChangingScene } from "../../test/scene.js";

const title = (text: string) => [{ kind: "other", name: "thread title", text }];

it.each(["live", "history"])(
  "opens a thread with its title and starter, once: %s",
  async (from) => {
    const { chat, seen, start, say, heard, ada, group } = await setChangingScene();
    const starter = chat.say(group, { from: ada, text: "the roof leaks", mention: true });
    let channel = await start();
    if (from === "history") await channel.stop();
    const thread = chat.thread(group, { name: "Roof", from: starter });
    const first = say("since when?", thread);
    if (from === "history") channel = await start();
    await seen.until(() => seen.notes.get(`read:to:${starter}`) === first);
    await channel.stop();
    await start();
    const second = say("well?", thread);
    await heard(second);
    expect(seen.offered).toEqual([starter, first, second]);
    expect(seen.received[0]).toMatchObject({
      place: thread,
      message: {
        text: "@keeper the roof leaks",
        sender: ada,
        attachments: title("Roof"),
        background: true,
        callsBot: false,
      },
    });
  },
);

it("tells a thread of its starter's edit and deletion", async () => {
  const { chat, start, say, heard, events, eventCount, group } = await setChangingScene();
  const id = say("at 5");
  const thread = chat.thread(group, { name: "Meeting", from: id });
  await start({ chats: [String(thread.thread)] });
  await heard(say("ok", thread));
  chat.edit(group, id, "at 7");
  chat.remove(group, id);
  await eventCount(4);
  expect(events.slice(2)).toMatchObject([
    { type: "edited", place: thread, message: { id, text: "at 7", attachments: title("Meeting") } },
    { type: "deleted", place: thread, ids: [id] },
  ]);
});

it("opens a forum's new post with its title, and an old one with its first message too", async () => {
  const { chat, seen, start, say, heard, ada } = await setChangingScene();
  const forum = chat.forum();
  const old = chat.thread(forum, { name: "Old", by: ada });
  say("asked long ago", old);
  await start({ chats: [forum.chat] });
  await heard(say("any news?", old));
  const post = chat.thread(forum, { name: "New", by: ada });
  await heard(say("asked now", post));
  expect(seen.received.map(({ message }) => message)).toMatchObject([
    { id: old.thread, text: "asked long ago", attachments: title("Old"), background: true },
    { text: "any news?" },
    { id: `${post.thread}:title`, sender: ada, attachments: title("New"), background: true },
    { id: post.thread, text: "asked now" },
  ]);
  expect(seen.received[3]?.message.background).toBeUndefined();
});

it("gives the title alone where it may not read the starter", async () => {
  const { chat, seen, start, say, heard, group } = await setChangingScene();
  const thread = chat.thread(group, { name: "Roof", from: say("hidden") });
  chat.deny(group, ["history"]);
  await start();
  await heard(say("hello", thread));
  expect(seen.texts()).toEqual(["", "hello"]);
});
