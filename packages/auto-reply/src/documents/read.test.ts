import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { docxOf, paragraph, pdfLine, pdfOf } from "../../test/documents.js";
import { ADA, BOB, DIRECT, finish, HOUR, pass, SECOND } from "../../test/scene.js";
import { callingScene } from "../../test/tool-scene.js";
import { extractText } from "./extract.js";

vi.mock("./extract.js", { spy: true });

const DEPOSIT = "The deposit is 2400 euros.";
const FILLER = "The tenant keeps the stairs clean, and the landlord keeps the roof tight.\n";
const file = (name, data) => ({
  name,
  mimeType: "application/octet-stream",
  data: Buffer.from(data),
});
const LEASE = file("lease.txt", `${FILLER.repeat(100)}${DEPOSIT}\n${FILLER.repeat(100)}`);

/** A document is read by a process, which takes real time. */
async function send(bot, sent, message = {}) {
  const runs = bot.inputs().length;
  const id = await bot.say("Keep this", { ...message, files: [sent] });
  while (bot.inputs().length === runs) await realPause();
  await pass();
  return { id, input: bot.inputs().at(-1) };
}
const { setTimeout: realTimeout } = globalThis;
const realPause = () => new Promise((resolve) => realTimeout(resolve, 20));
const recall = async (bot, query, message) => (await bot.call("recall", { query }, message)).text;
const stored = async (bot, id = DIRECT) => JSON.stringify(await bot.store.read(id, {}));

const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;
const TABLE = `<w:tbl><w:tr>${cell("Rent")}${cell("800 &amp; power")}</w:tr></w:tbl>`;

test.each(
  [
    [LEASE, DEPOSIT],
    [file("Lease.PDF", pdfOf(pdfLine("Page one"), pdfLine(DEPOSIT))), "[pdf"],
    [
      file(
        "lease.docx",
        docxOf(TABLE + paragraph("Terms</w:t><w:br/><w:t>The deposit is 2400 euros.")),
      ),
      `Rent | 800 & power\n\nTerms\n${DEPOSIT}`,
    ],
  ].map(([sent, shown]) => [sent.name, sent, shown]),
)("%s is read, and found under its name after /new and a kill", async (name, sent, shown) => {
  const bot = await callingScene();
  expect((await send(bot, sent)).input).toContain(shown);
  await bot.say("/new");
  await bot.crash();
  await bot.restart();
  const found = await recall(bot, "deposit in that lease");
  expect(found).toMatch(RegExp(`from="${name} [^<]*${DEPOSIT}`));
  expect(bot.inputs().at(-1)).not.toContain("2400");
  expect(await recall(bot, "deposit", { chat: "bob", sender: BOB })).not.toContain("2400");
});

test.each([
  ["opens.pdf", DEPOSIT],
  ["needs-password.pdf", 'unread="it is protected by a password'],
  ["scan.pdf", 'unread="it is encrypted'],
])("the encrypted %s does not go to the model as a PDF", async (name, shown) => {
  const data = readFileSync(new URL(`../../test/encrypted/${name}`, import.meta.url));
  const { input } = await send(await callingScene(), file(name, data));
  expect(input).toContain(shown);
  expect(input).not.toContain("[pdf");
});

test("a text that is too long to show can be searched in its own turn", async () => {
  const bot = await callingScene();
  const files = [file("lease.txt", `${FILLER.repeat(4000)}${DEPOSIT}`)];
  expect(await recall(bot, "deposit", { files })).toContain(DEPOSIT);
  expect(bot.inputs()[0]).toMatch(/lease\.txt.*unread=.*recall/);
});

test("a rerun does not journal a file's text again", async () => {
  const bot = await callingScene({}, ({ wait }) => wait(SECOND).then(() => "Kept."));
  await send(bot, LEASE);
  await bot.crash();
  await bot.restart();
  await pass(HOUR);
  expect([bot.inputs().length, (await stored(bot)).match(/2400/g).length]).toEqual([2, 1]);
});

test.each([
  ["a deletion", (bot, id) => bot.chat.delete(id)],
  ["an erasure of its sender", (bot) => finish(bot.replies.forgetPerson(`memory:${ADA.id}`))],
  ["retention", () => pass(48 * HOUR)],
])("%s takes a file's text and name", async (_, erase) => {
  const bot = await callingScene({ retentionDays: 1 });
  const { id } = await send(bot, LEASE);
  expect(await stored(bot)).toContain("2400");
  await erase(bot, id);
  await pass(SECOND);
  expect(await stored(bot)).not.toMatch(/2400|lease\.txt/);
  expect(await recall(bot, "deposit")).not.toContain("2400");
});

test("a file whose message is deleted while it is fetched leaves no text", async () => {
  const download = vi.fn(() => new Promise((resolve) => setTimeout(resolve, SECOND, LEASE.data)));
  const bot = await callingScene({ wrapChannel: (channel) => ({ ...channel, download }) });
  await bot.chat.delete(await bot.say("Keep this", { files: [LEASE] }));
  await pass();
  await pass(HOUR);
  expect([download.mock.calls.length, await stored(bot)]).toEqual([
    1,
    expect.not.stringContaining("2400"),
  ]);
});

test("a file whose message is deleted while another person's turn fetches it is not saved", async () => {
  const download = () => new Promise((resolve) => setTimeout(resolve, 60_000, LEASE.data));
  const saveFile = vi.fn(async () => "inbox/lease.txt");
  const bot = await callingScene({
    notes: true,
    wrapChannel: (channel) => ({ ...channel, download }),
    wrapRunner: (runner) => ({ ...runner, saveFile }),
  });
  const id = await bot.say("Keep this", { chat: "team", callsBot: false, files: [LEASE] });
  await bot.say("What is in it?", { chat: "team", sender: BOB });
  await bot.chat.delete(id);
  await pass(HOUR);
  expect(saveFile).not.toHaveBeenCalled();
  expect(bot.inputs()).toEqual([expect.not.stringContaining("2400")]);
});

test.each([
  ["is kept", () => {}, 1],
  ["is deleted", (bot, id) => bot.chat.delete(id), 0],
  ["has its sender erased", (bot) => bot.replies.forgetPerson(`memory:${ADA.id}`), 0],
])(
  "a quoted file that %s during its download is saved only if still there",
  async (_, erase, saves) => {
    const download = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 60_000, LEASE.data)));
    const saveFile = vi.fn(async () => "inbox/lease.txt");
    const bot = await callingScene({
      notes: true,
      wrapChannel: (channel) => ({ ...channel, download }),
      wrapRunner: (runner) => ({ ...runner, saveFile }),
    });
    const attachments = [{ kind: "file", name: LEASE.name, ref: "lease" }];
    const id = await bot.say("Keep this", { chat: "team", callsBot: false });
    const quote = { id, sender: ADA.id, name: ADA.name, text: "Keep this", attachments };
    await bot.say("What is in it?", { chat: "team", sender: BOB, quote });
    await pass(10 * SECOND);
    expect(download).toHaveBeenCalledOnce();
    const erased = erase(bot, id);
    await pass(HOUR);
    await erased;
    expect(saveFile).toHaveBeenCalledTimes(saves);
    expect(bot.inputs().filter((input) => input.includes("2400"))).toHaveLength(saves);
  },
);

test("a file whose message is deleted while it is being saved does not stay", async () => {
  const inbox = new Set();
  const saveFile = vi.fn(async ({ message }) => {
    await new Promise((resolve) => setTimeout(resolve, 30_000));
    inbox.add(message);
    return "inbox/lease.txt";
  });
  const forget = async (_, { messages = [] }) => {
    for (const id of messages) inbox.delete(id);
  };
  const bot = await callingScene({
    notes: true,
    wrapRunner: (runner) => ({ ...runner, saveFile, forget }),
  });
  const id = await bot.say("Keep this", { chat: "team", callsBot: false, files: [LEASE] });
  await bot.say("What is in it?", { chat: "team", sender: BOB });
  expect(saveFile).toHaveBeenCalledOnce();
  await bot.chat.delete(id);
  await pass(HOUR);
  expect(inbox).toEqual(new Set());
});

test.each([
  ["is deleted", (bot, id) => bot.chat.delete(id)],
  ["has its sender erased", (bot) => bot.replies.forgetPerson(`memory:${ADA.id}`)],
])("a voice note that %s while it is transcribed leaves no text", async (_, erase) => {
  const transcribe = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 60_000, DEPOSIT)));
  const bot = await callingScene({ transcribe });
  const team = { chat: "team" };
  const voice = { ...file("a.ogg", "sound"), kind: "voice", mimeType: "audio/ogg" };
  const id = await bot.say("", { ...team, callsBot: false, files: [voice] });
  await bot.say("What did she say?", { ...team, sender: BOB });
  await pass(10 * SECOND);
  expect(transcribe).toHaveBeenCalledOnce();
  const erased = erase(bot, id);
  await pass(HOUR);
  await erased;
  const journal = await stored(bot, "memory:bot:team");
  expect(journal).toContain("What did she say?");
  expect(journal).not.toContain("2400");
});

test.each([
  ["cut.docx", () => docxOf(paragraph(DEPOSIT)).subarray(0, 100), /unread="it is damaged/],
  [
    "bomb.docx",
    () => docxOf("", { "word/a.xml": new Uint8Array(50_000_001) }),
    /unread="it unpacks to more than 50 MB/,
  ],
  ["scan.pdf", () => pdfOf(""), /unsearchable="it has no text/],
])("%s is named with the reason, and holds up no other chat", async (name, make, reason) => {
  const bot = await callingScene();
  await bot.say("Keep this", { files: [file(name, make())] });
  await bot.say("Hello", { chat: "bob", sender: BOB });
  expect(bot.inputs()).toEqual([expect.stringContaining("Hello")]);
  while (bot.inputs().length < 2) await realPause();
  expect(bot.inputs()[1]).toMatch(reason);
});

test("two files are parsed at a time, and a stopped turn does not wait for its file", async () => {
  const parse = () => new Promise((resolve) => setTimeout(resolve, HOUR / 60, { text: DEPOSIT }));
  const parser = vi.mocked(extractText).mockClear().mockImplementation(parse);
  onTestFinished(() => parser.mockReset());
  const chats = ["a", "b", "c", "d"];
  const bot = await callingScene({ channel: { chats } });
  for (const chat of chats) await bot.say("Keep this", { chat, files: [file("a.docx", "")] });
  expect(parser).toHaveBeenCalledTimes(2);
  await bot.say("/stop", { chat: "c" });
  expect(bot.texts()).toEqual([expect.stringMatching(/stopped/i)]);
  await pass(HOUR);
  expect([parser.mock.calls.length, bot.inputs().length]).toEqual([3, 3]);
});
