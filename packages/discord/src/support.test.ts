import { expect, it } from "vitest";
import { setChangingScene, setScene } from "../test/scene.js";

it("pings exactly the given roles and people, also from a machine with no gateway", async () => {
  const { chat, ada, group, follow, send } = await setScene();
  const [mods, others, bob] = [chat.role("Mods"), chat.role("Others"), chat.person("Bob")];
  const channel = await follow();
  const text = `@everyone @here <@&${others}> <@${bob.id}>`;
  const delivery = { place: chat.thread(group), ping: [mods, ada.id] };
  await send(channel, text, delivery);
  // A retry long after finds the post by its words, which include the mentions.
  chat.expireNonces();
  await send(await follow(), text, { ...delivery, firstTriedAt: Date.now() - 120_000 });
  expect(chat.posts().map(chat.pinged)).toEqual([[ada.id, mods]]);
});

it("tells a person's id from a channel's, a server's and a role's", async () => {
  const { chat, ada, group, follow } = await setScene();
  const channel = await follow();
  const ids = [ada.id, group.chat, chat.server, chat.role("Mods")];
  const answers = await Promise.all(ids.map((id) => channel.isDirect(id)));
  expect(answers).toEqual([true, false, false, false]);
});

const how = ({ message: { callsBot, implicit } }) => (implicit ? "implicit" : callsBot);

it("takes a forum's new post as a question, and the talk below it as possibly for others", async () => {
  const { chat, ada, start, say, heard, events, seen } = await setChangingScene();
  const [forum, showcase] = [chat.forum(), chat.forum()];
  const old = chat.thread(forum, { name: "Old", by: ada });
  say("from before", old);
  const options = { chats: [chat.server, { id: showcase.chat, threads: false }] };
  const channel = await start(options);
  const post = chat.thread(forum, { name: "New", by: ada });
  const ids = [
    say("It leaks", post),
    say("Mine too", post),
    chat.say(post, { from: ada, text: "why?", mention: true }),
    say("Still there?", old),
    say("Look", chat.thread(showcase, { name: "Mine", by: ada })),
  ];
  const received = await Promise.all(ids.map(heard));
  expect(received.map(how)).toEqual([true, "implicit", true, false, false]);

  chat.edit(post, ids[0], "It drips");
  const edit = await seen.until(() => events.find(({ type }) => type === "edited"));
  expect([edit.place, how(edit)]).toEqual([post, true]);

  await channel.stop();
  const missed = say("Made offline", chat.thread(forum, { name: "Later", by: ada }));
  await start(options);
  expect(how(await heard(missed))).toBe(true);
});
