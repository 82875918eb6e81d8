import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";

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
    ["<:party:1><a:wave_2:22> a < b > c", ":party::wave_2: a < b > c", false],
    [
      "at <t:1700000040> or <t:99999999999999999:F>",
      "at 2023-11-14 22:14 UTC or <t:99999999999999999:F>",
      false,
    ],
    ["</new:5> or <id:guide>", "`/new` or #guide", false],
    ["\\<:party:1> ``a`<:party:1>``", "\\<:party:1> ``a`<:party:1>``", false],
  ];
  for (const [typed, text, callsBot] of cases) {
    expect((await heard(say(typed))).message).toMatchObject({ text, callsBot });
  }
});

const other = (name: string, text: string) => ({ kind: "other", name, text });
const png = { proxy_url: "http://127.0.0.1:9/a/chart.png?x=1", content_type: "image/png" };
const image = { kind: "image", name: "chart.png", ref: expect.stringContaining(png.proxy_url) };

const alert = {
  type: "rich",
  author: { name: "CI" },
  title: "Build failed",
  url: "https://ci.example/7",
  description: "Since <t:1700000000:R>",
  fields: [{ name: "Branch", value: "main", inline: true }],
  footer: { text: "run 7" },
  timestamp: "2026-01-02T03:04:05.000000+00:00",
};
const alertText =
  "CI\n[Build failed](https://ci.example/7)\nSince 2023-11-14 22:13:20 UTC\nBranch: main\nrun 7\n2026-01-02 03:04:05 UTC";

const poll = {
  question: { text: "Lunch?" },
  answers: [
    { answer_id: 1, poll_media: { text: "Soup", emoji: { id: null, name: "🍜" } } },
    { answer_id: 2, poll_media: { text: "Pie", emoji: { id: "5", name: "pie" } } },
  ],
  expiry: "2026-01-02T12:00:00+00:00",
  allow_multiselect: true,
  layout_type: 1,
  results: { answer_counts: [{ id: 2, count: 3, me_voted: false }], is_finalized: false },
};

const container = {
  type: 17,
  components: [
    {
      type: 9,
      components: [{ type: 10, content: "# Deploy" }],
      accessory: { type: 2, style: 5, label: "Logs", url: "https://ci.example" },
    },
    { type: 14, divider: true },
    { type: 12, items: [{ media: { id: "8", ...png }, description: "Load" }] },
    { type: 1, components: [{ type: 3, options: [{ label: "EU", description: "Paris" }] }] },
  ],
};

/** The text, further fields, and the attachments that they become. */
const SHAPES: [string, Record<string, unknown>, unknown[] | undefined][] = [
  ["", { sticker_items: [{ id: "1", name: "wave", format_type: 1 }] }, [other("sticker", "wave")]],
  [
    "",
    { poll },
    [
      other(
        "poll",
        "Lunch?\n- 🍜 Soup\n- :pie: Pie (votes: 3)\nSeveral answers are allowed.\nEnds: 2026-01-02 12:00 UTC",
      ),
    ],
  ],
  ["", { embeds: [{ ...alert, image: png }] }, [image, other("embed", alertText)]],
  ["see https://ci.example/7", { embeds: [alert] }, [other("embed", alertText)]],
  [
    "https://a.example",
    { embeds: [{ type: "article", url: "https://a.example/en", image: png }] },
    undefined,
  ],
  [
    "https://a.example",
    { embeds: [{ type: "rich", url: "https://a.example", title: "A" }] },
    undefined,
  ],
  [
    "",
    { components: [container] },
    [
      { ...image, text: "Load" },
      other(
        "interactive message",
        "# Deploy\nButton: [Logs](https://ci.example)\nMenu: Choose\n- EU: Paris",
      ),
    ],
  ],
  [
    "4",
    {
      type: 20,
      interaction: { id: "1", type: 2, name: "roll", user: { id: "2", username: "bob" } },
    },
    [other("command", "bob used /roll")],
  ],
  [
    "",
    { activity: { type: 1 }, application: { id: "3", name: "Chess" } },
    [other("activity invite", "Chess")],
  ],
  [
    "",
    { attachments: [{ id: "4", filename: "a1.pdf", title: "отчёт", size: 1, url: png.proxy_url }] },
    [{ kind: "file", name: "отчёт.pdf" }],
  ],
];

it.each(["live", "history"])("passes on all that people see in a message: %s", async (from) => {
  const { chat, seen, start, heard, ada, group } = await setScene();
  const channel = await start();
  if (from === "history") await channel.stop();
  const said = SHAPES.map(([text, fields]) => {
    const id = chat.say(group, { from: ada, text, fields });
    const forward = chat.say(group, { from: ada, text, fields, forward: true });
    return [id, forward, chat.say(group, { from: ada, text: "and this?", replyTo: id })];
  });
  if (from === "history") await start();
  for (const [index, [text, , attachments]] of SHAPES.entries()) {
    const [id = "", forward = "", reply = ""] = said[index] ?? [];
    const shown = [
      (await heard(id)).message,
      (await heard(forward)).message,
      (await heard(reply)).message.quote,
    ];
    expect(shown.map((one) => [one?.text, one?.attachments])).toMatchObject(
      Array(3).fill([text, attachments]),
    );
    expect(shown).toMatchObject([{ id }, { forward: {} }, { id, name: "Ada" }]);
  }
  expect(seen.reports).toEqual([]);
});

it("takes a forward for neither a call nor the forwarder's words, and downloads its file", async () => {
  const { chat, start, heard, ada, group } = await setScene();
  const channel = await start();
  const files = [{ name: "a.txt", mimeType: "text/plain", data: Buffer.from("inside") }];
  const id = chat.say(group, { from: ada, text: "/new", mention: true, files, forward: true });
  const { message } = await heard(id);
  expect(message).toMatchObject({ text: "@keeper /new", forward: {}, callsBot: false });
  chat.expireLinks();
  const [file] = message.attachments ?? [];
  expect(new TextDecoder().decode(await channel.download(file, 6))).toBe("inside");
  const reply = await heard(chat.say(group, { from: ada, text: "true?", replyTo: id }));
  expect(reply.message.forward).toBeUndefined();
  expect(reply.message.quote).toMatchObject({
    id,
    name: "a message that Ada forwarded",
    text: "@keeper /new",
  });
});

it("skips Discord's own lines, and loses no message to a field that it cannot read", async () => {
  const { chat, seen, start, heard, say, ada, group } = await setScene();
  await (await start()).stop();
  const sayWith = (fields: Record<string, unknown>) =>
    chat.say(group, { from: ada, text: "hi", fields });
  sayWith({ type: 18 });
  const names =
    "type author member mentions mention_roles mention_channels attachments embeds components flags poll stickers sticker_items activity interaction webhook_id edited_timestamp message_reference referenced_message message_snapshots novelty".split(
      " ",
    );
  const values = [
    null,
    999,
    "?",
    [null, 7, {}],
    { id: [] },
    [{ fields: 1, timestamp: "?", components: [[]] }],
  ];
  const ids = names.flatMap((name) => values.map((value) => sayWith({ [name]: value })));
  await start();
  ids.push(say("hi"));
  await heard(String(ids.at(-1)));
  expect(seen.received.map(({ message }) => [message.id, message.text])).toEqual(
    ids.map((id) => [id, "hi"]),
  );
});

it("keeps a message whose roles it may not look up", async () => {
  const { chat, start, heard, say } = await setScene();
  await start();
  chat.intercept((request) => (request.endsWith("/roles") ? 403 : undefined));
  expect((await heard(say("<@&77> look"))).message.text).toBe("<@&77> look");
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
  expect(new TextDecoder().decode(await channel.download(file, 6))).toBe("inside");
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
