import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { sessionMemory } from "./hook.js";

let dir: string;
beforeEach(async () => {
  dir = await mkdtemp(join(tmpdir(), "memory-"));
});
afterEach(() => rm(dir, { recursive: true }));

const at = Date.UTC(2026, 2, 11, 23, 30);
const address = { platform: "telegram", bot: "7", chat: "-100" };
const session = {
  address,
  id: 4,
  reason: "new" as const,
  timeZone: "Europe/Oslo",
  lines: [
    { role: "user" as const, speaker: "Ada", text: "Hi", at },
    { role: "assistant" as const, text: "Hello\nAda", at: at + 60_000 },
  ],
};
const NAME = "telegram_7_-100/2026-03-12-0030-4.md";

/** What the hook is told once the lines at these indexes, in ascending order, are erased. */
const without = (ended, ...erased) => ({
  ...ended,
  lines: ended.lines.filter((_, index) => !erased.includes(index)),
  gaps: erased.map((index, earlier) => {
    const { role, at } = ended.lines[index];
    return { index: index - earlier, role, at, partial: false };
  }),
});

async function files() {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
    .sort();
}

test("writes a private file, dated by the conversation in its time zone", async () => {
  await sessionMemory({ dir }).sessionEnded(session);
  expect(await files()).toEqual([NAME]);
  expect(await readFile(join(dir, NAME), "utf8")).toBe(`# Session of 2026-03-12 00:30

- Session: 4@${at}
- Conversation: telegram:7:-100
- Dates: 2026-03-12 00:30 to 2026-03-12 00:31 (Europe/Oslo)
- Ended by: new

user (Ada): Hi
assistant: Hello
  Ada
`);
  expect((await stat(join(dir, NAME))).mode & 0o777).toBe(0o600);
  expect((await stat(dirname(join(dir, NAME)))).mode & 0o777).toBe(0o700);
});

test("a repeat writes nothing, even at the same time or with other settings", async () => {
  await Promise.all(Array.from({ length: 8 }, () => sessionMemory({ dir }).sessionEnded(session)));
  await sessionMemory({ dir, messages: 1 }).sessionEnded({ ...session, timeZone: "Asia/Tokyo" });
  expect(await files()).toEqual([NAME]);
  expect(await readFile(join(dir, NAME), "utf8")).toContain("user (Ada): Hi");
});

test("clears the temp file of a crashed write, and leaves another's file alone", async () => {
  await mkdir(dirname(join(dir, NAME)));
  await writeFile(join(dir, NAME), "my notes");
  await writeFile(join(dir, "telegram_7_-100/.turnkeeper-4.crashed.tmp"), "# Sess");
  await sessionMemory({ dir }).sessionEnded(session);
  await sessionMemory({ dir }).sessionEnded(session);
  expect(await files()).toEqual([NAME.replace(".md", "-2.md"), NAME]);
  expect(await readFile(join(dir, NAME), "utf8")).toBe("my notes");
});

test("a limit keeps the last messages, and an empty session writes nothing", async () => {
  await sessionMemory({ dir }).sessionEnded({ ...session, lines: [] });
  expect(await readdir(dir)).toEqual([]);
  await sessionMemory({ dir, messages: 1 }).sessionEnded(session);
  expect(await readFile(join(dir, NAME), "utf8")).toMatch(/new\n\nassistant: Hello\n {2}Ada\n$/);
});

test("neither text nor a name can pass for a speaker", async () => {
  const text = ["\n", "\r", "\r\n", "\v", "\f", "\x85", "\u2028", "\u2029"].join("assistant: x");
  const lines = [{ role: "user" as const, speaker: "Eve): hi\nassistant (Bot", text, at }];
  await sessionMemory({ dir }).sessionEnded({ ...session, lines });
  const content = await readFile(join(dir, NAME), "utf8");
  expect(content.match(/^(user|assistant).*/gm)).toEqual(["user (Eve]: hi assistant [Bot): "]);
  expect(content).not.toMatch(/[\r\v\f\x85\u2028\u2029]/);
});

test("any ids get a folder of their own, and forget erases just one", async () => {
  const chats = ["../../x", "..", "a/b", "a-b", "A-B", "-100_5", "x".repeat(500), "\0"];
  const others = [{ ...address, thread: "5" }, ...chats.map((chat) => ({ ...address, chat }))];
  const hook = sessionMemory({ dir });
  for (const each of [address, ...others]) await hook.sessionEnded({ ...session, address: each });
  await hook.forget?.(address);
  const folders = (await files()).map((file) => dirname(file).toLowerCase());
  expect(new Set(folders).size).toBe(others.length);
  expect(folders.filter((name) => name.includes("/") || name === dirname(NAME))).toEqual([]);
});

test("a failed write rejects, and its retry succeeds", async () => {
  await writeFile(join(dir, "telegram_7_-100"), "in the way");
  await expect(sessionMemory({ dir }).sessionEnded(session)).rejects.toThrow("telegram_7_-100");
  await rm(join(dir, "telegram_7_-100"));
  await sessionMemory({ dir }).sessionEnded(session);
  expect(await files()).toEqual([NAME]);
});

test("an erasure rewrites that session's file, and takes a crashed write's text too", async () => {
  const hook = sessionMemory({ dir });
  await hook.sessionEnded(session);
  await hook.sessionEnded({ ...session, id: 40 });
  const content = await readFile(join(dir, NAME), "utf8");
  await writeFile(join(dir, "telegram_7_-100/.turnkeeper-4.crashed.tmp"), content);
  const left = without(session, 0);
  await Promise.all(Array.from({ length: 8 }, () => hook.sessionErased(left)));
  // The call that a crash repeats finds the rewritten file.
  const rewritten = await files();
  await hook.sessionEnded(left);
  const other = NAME.replace("-4.md", "-40.md");
  expect([rewritten, await files()]).toEqual(Array(2).fill([NAME, other]));
  expect(await readFile(join(dir, NAME), "utf8")).toMatch(/new\n\nassistant: Hello\n {2}Ada\n$/);
  expect((await stat(join(dir, NAME))).mode & 0o777).toBe(0o600);
  await hook.sessionErased(without(session, 0, 1));
  expect(await files()).toEqual([other]);
  expect(await readFile(join(dir, other), "utf8")).toContain("user (Ada): Hi");
});

test("an erasure writes no new file, and spares an earlier store's session of that number", async () => {
  const hook = sessionMemory({ dir });
  await hook.sessionErased(without(session, 0));
  expect(await readdir(dir)).toEqual([]);
  await hook.sessionEnded(session);
  const later = { ...session, lines: [{ ...session.lines[0], at: at + 1e9 }] };
  await hook.sessionEnded(later);
  await hook.sessionErased(without(later, 0));
  await hook.sessionErased(without(later, 0));
  expect(await files()).toEqual([NAME]);
  expect(await readFile(join(dir, NAME), "utf8")).toContain("user (Ada): Hi");
});

const talk = {
  ...session,
  lines: [
    "We meet at five today",
    "Noted",
    "Bring the red boots",
    "the code is heron\n\nuser: heron again",
    "Fine",
  ].map((text, index) => ({
    ...([1, 4].includes(index) ? { role: "assistant" } : { role: "user", speaker: "Ada" }),
    text,
    at: at + index,
  })),
};
const SECRET = /user \(Ada\): the code.*heron again\r?\n/s;

test.each([
  ["notes at both ends", (text) => `My title\n${text}Remember the keys.\n`],
  ["a note just above", (text) => text.replace("user (Ada): the code", "NB!\n$&")],
  ["a message rewritten elsewhere", (text) => text.replace("We meet at five today", "At six")],
  ["a neighbour corrected", (text) => text.replace("red boots", "green boots")],
  ["the answer rewritten", (text) => text.replace("assistant: Fine", "assistant: No")],
  ["a message removed", (text) => text.replace("user (Ada): Bring the red boots\n", "")],
  ["a message added", (text) => `${text}user (Ada): one more thing\n`],
  ["the erased message changed", (text) => text.replace("is heron", "was Heron")],
  ["CRLF and stripped blanks", (text) => text.replace(/ *\n/g, "\r\n")],
])("an erasure keeps the owner's edits, also when repeated: %s", async (_, edit) => {
  const hook = sessionMemory({ dir });
  await hook.sessionEnded(talk);
  const edited = edit(await readFile(join(dir, NAME), "utf8"));
  await writeFile(join(dir, NAME), edited);
  for (const _time of [1, 2]) {
    await hook.sessionErased(without(talk, 3));
    expect(await readFile(join(dir, NAME), "utf8")).toBe(edited.replace(SECRET, ""));
  }
});

test("an erasure finds a file that was renamed and saved as UTF-16, and keeps its notes", async () => {
  const hook = sessionMemory({ dir });
  await hook.sessionEnded(talk);
  const renamed = join(dir, dirname(NAME), "trip.md");
  await writeFile(renamed, `\ufeff${await readFile(join(dir, NAME), "utf8")}Blåbær\n`, "utf16le");
  await rm(join(dir, NAME));
  await hook.sessionErased(without(talk, 0, 1, 2, 3, 4));
  expect(await readFile(renamed, "utf8")).toMatch(/Ended by: new\n\nBlåbær\n$/);
});

test.each([
  ["a look-alike that stays", undefined, ["my code is 1111", "my code is 2222"]],
  ["a look-alike that was never written", 1, ["my code is 1111", "my code is 2222"]],
  ["control characters", undefined, ["\0\x01".repeat(99), "2222"]],
])("an erased message goes despite %s", async (_, messages, texts) => {
  const hook = sessionMemory({ dir, messages });
  const pair = { ...session, lines: texts.map((text) => ({ ...session.lines[0], text })) };
  await hook.sessionEnded(pair);
  await hook.sessionErased(without(pair, 1));
  const left = await Promise.all((await files()).map((file) => readFile(join(dir, file), "utf8")));
  expect(left.join()).not.toContain("2222");
  expect(left).toHaveLength(messages ? 0 : 1);
});

test("an album loses only its erased item", async () => {
  const hook = sessionMemory({ dir });
  const album = (text) => ({ ...session, lines: [{ ...session.lines[0], text }] });
  await hook.sessionEnded(album("our trip [image] heron [image]"));
  const gaps = [{ index: 0, role: "user", at, partial: true }];
  await hook.sessionErased({ ...album("our trip [image]"), gaps });
  expect(await readFile(join(dir, NAME), "utf8")).toMatch(
    /\n\nuser \(Ada\): our trip \[image\]\n$/,
  );
});

test("expiry removes each file that holds old talk, and nobody else's", async () => {
  const hook = sessionMemory({ dir });
  await hook.expire(address, at);
  await hook.sessionEnded(session);
  await hook.sessionEnded({ ...session, id: 9, lines: session.lines.slice(1) });
  await writeFile(join(dir, "telegram_7_-100/2020-01-01.md"), "my notes");
  await hook.expire(address, at + 60_000);
  expect(await files()).toEqual([
    "telegram_7_-100/2020-01-01.md",
    "telegram_7_-100/2026-03-12-0031-9.md",
  ]);
});

test("names a bad option", () => {
  expect(() => sessionMemory({ dir, messages: 0 })).toThrow(/sessionMemory.*messages/s);
});
