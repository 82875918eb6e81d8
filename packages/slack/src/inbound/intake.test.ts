import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";

const mention = { mention: true };

it("stores a message before it acknowledges it, and a mention's two events once", async () => {
  const { chat, seen, say, hear, settled, group } = await setScene();
  await hear(group, "first");
  let release = () => {};
  seen.beforeReceive = () =>
    new Promise((resolve) => {
      release = resolve;
    });
  const id = say(group, "hi", mention);
  await seen.until(() => seen.offered.includes(id));
  // A round trip gives an early acknowledgement the time to arrive.
  await fetch(`${chat.apiRoot}/auth.test`);
  expect(chat.unacknowledged()).toBe(2);
  release();
  await settled();
  expect(seen.offered.filter((other) => other === id)).toEqual([id]);
});

it("takes two values of ts for one typed message as one", async () => {
  const { seen, hear, group } = await setScene();
  for (const _ of [1, 2]) await hear(group, "once", { fields: { client_msg_id: "same" } });
  expect(seen.texts()).toEqual(["once"]);
});

it("gives a question its own thread, where later replies are for the bot too", async () => {
  const { hear, under, group, bob } = await setScene();
  const { place, message } = await hear(group, "why?", mention);
  expect(place).toEqual(under(message.id));
  expect((await hear(place, "and then?", { from: bob })).message).toMatchObject({
    callsBot: true,
    implicit: true,
    chatName: "#general",
  });
  expect((await hear(place, "you", mention)).message.implicit).toBeUndefined();
  expect((await hear(group, "/status", mention)).place).toEqual(group);
  expect((await hear(group, "/new york tips?", mention)).place.thread).toBeDefined();
});

it.each([
  [{ threads: false }, mention, false],
  [{ alwaysOn: true }, {}, true],
])("with %o, decides whether a message opens a thread", async (settings, said, opens) => {
  const { hear, group } = await setScene({ settings });
  const { place, message } = await hear(group, "hi", said);
  expect(place.thread).toBe(opens ? message.id : undefined);
});

it("shows a thread its root once, and is called there only under its own post", async () => {
  const { seen, hear, send, under, textsIn, group } = await setScene();
  const root = (await hear(group, "a claim")).message.id;
  expect((await hear(under(root), "really?")).message.callsBot).toBe(false);
  await hear(under(root), "yes");
  expect(textsIn(root)).toEqual(["a claim", "really?", "yes"]);
  expect(seen.received[1].message).toMatchObject({ id: root, background: true });

  const { id } = await send("The report.");
  expect((await hear(under(id), "thanks")).message.callsBot).toBe(true);
  expect(textsIn(id)).toEqual(["The report.", "thanks"]);
});

it("gives talk from before a chat was listed only as background", async () => {
  const { chat, seen, channel, say, hear, settled } = await setScene();
  const other = chat.group();
  const thread = { ...other, thread: say(other, "old question", mention) };
  say(thread, "old reply");
  await settled();
  channel.setAccess({ chats: [other.chat] });
  await hear(thread, "sum up", mention);
  expect(seen.received.map(({ message }) => [message.text, message.background])).toEqual([
    ["@keeper old question", true],
    ["old reply", true],
    ["@keeper sum up", undefined],
  ]);
});

it("passes edits and deletions to each conversation that has the message", async () => {
  const { chat, seen, hear, settled, under, group, direct } = await setScene();
  const root = (await hear(group, "a claim")).message.id;
  const reply = (await hear(under(root), "no")).message.id;
  const whisper = (await hear(direct, "psst")).message.id;
  chat.edit(group, root, "a guess");
  chat.edit(group, reply, "yes");
  chat.remove(group, root);
  chat.remove(group, reply);
  await settled();
  chat.remove(direct, whisper);
  await settled();
  expect(seen.edits.map(({ place, message }) => [place, message.text])).toEqual([
    [group, "a guess"],
    [under(root), "a guess"],
    [under(root), "yes"],
  ]);
  expect(seen.deletions).toEqual([
    { place: group, ids: [root] },
    { place: under(root), ids: [root] },
    { place: under(root), ids: [reply] },
    { place: direct, ids: [whisper] },
    { place: { ...direct, thread: whisper }, ids: [whisper] },
  ]);
});

it("asks in the thread when an edit adds a mention, and tells of a deleted channel", async () => {
  const { chat, seen, hear, settled, under, group } = await setScene();
  const { id } = (await hear(group, "why?")).message;
  const gone = [];
  seen.inbox.gone = async (place) => void gone.push(place);
  chat.edit(group, id, `<@${chat.bot.id}> why?`);
  chat.deleteChannel(group);
  await settled();
  expect(seen.edits.map(({ place, message }) => [place, message.callsBot])).toEqual([
    [under(id), true],
    [group, false],
  ]);
  expect(gone).toEqual([group]);
});

it("writes Slack's markup as Markdown, with names", async () => {
  const { chat, hear, group, bob } = await setScene();
  for (const [typed, text] of [
    [`<@${bob.id}> in <#${group.chat}|> <!here>`, "@Bob in #general @here"],
    ["<@U0GONE> <!subteam^S1|@ops>", "@U0GONE @ops"],
    ["*bold*, ~gone~ and _this_, 2*3*4", "**bold**, ~~gone~~ and _this_, 2*3*4"],
    ["`*a* &lt;b&gt;` &amp;lt;", "`*a* <b>` &lt;"],
    [
      "<https://a.example/?x=1&amp;y|here> <http://b.example|b.example>",
      "[here](https://a.example/?x=1&y) b.example",
    ],
    [`\`<@${chat.bot.id}>\``, "`@keeper`"],
  ]) {
    const { message } = await hear(group, typed, { markup: true });
    expect(message).toMatchObject({ text, callsBot: false });
  }
});

it("gives a shared message as a quote, and leaves out a link's preview", async () => {
  const { hear, group, bob } = await setScene();
  const attachments = [
    { is_msg_unfurl: true, author_id: bob.id, author_name: "Bob", text: "his words" },
    { from_url: "https://a.example", text: "a preview" },
    { title: "Build failed", text: 7 },
  ];
  const { message } = await hear(group, "see", { fields: { attachments } });
  expect(message.quote).toEqual({ sender: bob.id, name: "Bob", text: "his words" });
  expect(message.attachments).toEqual([{ kind: "other", name: "card", text: "Build failed" }]);
});

it("takes commands with a ! or by its slash command", async () => {
  const { chat, seen, hear, ada, bob, group, direct } = await setScene();
  const thread = (await hear(group, "hi", mention)).place;
  for (const [place, typed, text] of [
    [thread, "!stop", "/stop"],
    [thread, `<@${chat.bot.id}> !Model haiku`, "@keeper /Model haiku"],
    [thread, "!important", "!important"],
    [direct, `!block <@${bob.id}>`, `/block ${bob.id}`],
    [group, "!status", "!status"],
  ])
    expect((await hear(place, typed, { markup: true })).message.text).toBe(text);

  for (const typed of ["/turnkeeper", "/turnkeeper model haiku", "/new", "/turnkeeper why so?"])
    expect(await chat.slash(direct, ada, typed)).toBe("");
  expect(seen.texts().slice(-4)).toEqual(["/help", "/model haiku", "/new", "why so?"]);
  expect(seen.received.at(-1).place).toEqual(direct);
  expect(await chat.slash(chat.group(), ada, "/turnkeeper new")).toContain("does not answer");
});

it("sends its token only to Slack, and takes no sign-in page for a file", async () => {
  const { channel, hear, direct } = await setScene({ standIn: { scopes: ["im:history"] } });
  const files = [{ name: "a.txt", mimeType: "text/plain", data: Buffer.from("a") }];
  const [file] = (await hear(direct, "", { files })).message.attachments;
  await expect(channel.download(file, 100)).rejects.toThrow("files:read");
  const elsewhere = { ...file, ref: file.ref.replace("127.0.0.1", "localhost") };
  await expect(channel.download(elsewhere, 100)).rejects.toThrow("not stored at Slack");
});

it("keeps a message's other cards if one is malformed", async () => {
  const { hear, direct } = await setScene();
  const fields = { attachments: [null, { text: "Build failed" }] };
  const { message } = await hear(direct, "Look", { fields });
  expect(message.attachments).toEqual([{ kind: "other", name: "card", text: "Build failed" }]);
});
