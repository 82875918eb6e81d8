import { expect, it } from "vitest";
import { setScene } from "../test/scene.js";

it("writes mentions as names, and is called only by its own user or role", async () => {
  const { chat, start, say, heard, group } = await setScene();
  await start();
  const [bob, staff] = [chat.person("Bob"), chat.role("Staff")];
  const cases: [string, string, boolean][] = [
    [`😀<@!${chat.bot.id}>?`, "😀@keeper?", true],
    [`<@&${chat.botRole}> /new`, "@keeper /new", true],
    [`<@${bob.id}> <@&${staff}> @here`, "@Bob @Staff @here", false],
    [`\`<@${chat.bot.id}>\``, `\`<@${chat.bot.id}>\``, false],
    [`see <#${group.chat}> <@42>`, `see #room-${group.chat.slice(-4)} <@42>`, false],
  ];
  for (const [typed, text, callsBot] of cases) {
    expect((await heard(say(typed))).message).toMatchObject({ text, callsBot });
  }
});

it("names what it cannot read, and skips Discord's own lines", async () => {
  const { chat, seen, start, heard, ada, group } = await setScene();
  await start();
  const say = (fields: Record<string, unknown>, text = "") =>
    chat.say(group, { from: ada, text, fields });
  say({ type: 18 }, "a new thread's name");
  say({ sticker_items: [{ id: "1", name: "wave" }] });
  say({ poll: { question: { text: "Lunch?" }, answers: [] } });
  say({ embeds: [{ title: "Build failed" }], webhook_id: "7" });
  say({ embeds: [{ title: "A preview" }] }, "a link");
  const message_reference = { type: 1, channel_id: group.chat, message_id: "1" };
  const message_snapshots = [{ message: { content: "from elsewhere" } }];
  await heard(say({ message_reference, message_snapshots }, "look"));
  const messages = seen.received.map(({ message }) => message);
  expect(messages).toMatchObject([
    { attachments: [{ kind: "other", name: "sticker: wave" }] },
    { attachments: [{ kind: "other", name: "poll: Lunch?" }] },
    { attachments: [{ kind: "other", name: "embed: Build failed" }], fromBot: true },
    { text: "a link" },
    { text: "look", quote: { name: "forwarded message", text: "from elsewhere" } },
  ]);
  expect(messages[3]?.attachments).toBeUndefined();
});

it("downloads a quoted file after its link has expired", async () => {
  const { chat, start, heard, ada, group } = await setScene();
  const channel = await start();
  const files = [
    { name: "a b.txt", mimeType: "text/plain; charset=utf-8", data: Buffer.from("inside") },
  ];
  const replyTo = chat.say(group, { from: ada, text: "", files });
  const { message } = await heard(chat.say(group, { from: ada, text: "read it", replyTo }));
  const file = message.quote?.attachments?.[0];
  expect(file).toMatchObject({ kind: "file", name: "a b.txt", mimeType: "text/plain", bytes: 6 });
  chat.expireLinks();
  expect(String(file && (await channel.download(file, 6)))).toBe("inside");
});

it("lists a thread by its own id, apart from its parent", async () => {
  const { chat, seen, start, say, heard, group } = await setScene();
  const [thread, sibling] = [chat.thread(group), chat.thread(group)];
  const options = { chats: [String(thread.thread)] };
  await (await start(options)).stop();
  const missed = say("missed", thread);
  await start(options);
  expect((await heard(missed)).place).toEqual(thread);
  say("no", sibling);
  await seen.until(() => seen.unlisted.length > 0);
  expect(seen.unlisted).toEqual([sibling]);
  expect(seen.texts()).toEqual(["missed"]);
});
