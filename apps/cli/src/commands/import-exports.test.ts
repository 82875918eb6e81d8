import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sqlite } from "@turnkeeper/sqlite";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { splitIntoFacts } from "../import/facts.js";
import { forget } from "./forget.js";
import { importPast } from "./import.js";

const GROUP = "telegram:7:-5";
const apiRoot = "http://127.0.0.1:9";
let dir: string;
let config: string;
let printed: string[];

beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "turnkeeper-import-"));
  config = save("bot.json", {
    timeZone: "Europe/Oslo",
    limits: { factChars: 60 },
    telegram: { token: `7:${"A".repeat(35)}`, apiRoot, chats: ["-5"] },
    discord: { token: "token", apiRoot, chats: ["30"] },
  });
  printed = [];
  for (const method of ["log", "error"])
    vi.spyOn(console, method).mockImplementation((line) => printed.push(line));
});
afterEach(() => rmSync(dir, { recursive: true }));

function save(name, content) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  const isText = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(join(dir, name), isText ? content : JSON.stringify(content, null, 1));
  return join(dir, name);
}

async function stored(conversation = GROUP, type = "imported") {
  const store = sqlite(join(dir, "data"));
  return store.read(conversation, { types: [type] }).finally(() => store.close());
}
const texts = async (...which) => (await stored(...which)).map(({ text }) => text);

const message = (from_id, text, more) => ({
  type: "message",
  date: "2026-03-01T11:00:00",
  date_unixtime: "1772359200",
  from: "Ada",
  from_id,
  text,
  ...more,
});
const family = {
  name: "Family",
  type: "private_group",
  id: 5,
  messages: [
    { type: "service", action: "create_group", text: "" },
    message("user42", [
      "See ",
      { type: "text_link", text: "this", href: "https://a.example" },
      " å",
    ]),
    message("user7", "Noted.", { date_unixtime: undefined }),
    message("user55", "", { from: "Bob", file_name: "lease.pdf" }),
    message("user55", "Hi", { from: "Bob", forwarded_from: "Ada" }),
    message("user55", "", { photo: "photos/1.jpg" }),
    message("user55", 5),
  ],
};

test("a Telegram chat keeps its authors and dates, and forget --person finds them", async () => {
  const path = save("ChatExport/result.json", family);
  await importPast(GROUP, [dirname(path)], { config });
  const at = Date.parse("2026-03-01T10:00:00Z");
  expect(await stored()).toMatchObject([
    { role: "user", speaker: "Ada", speakerId: "42", text: "See this (https://a.example) å", at },
    { role: "assistant", text: "Noted.", at },
    { speakerId: "55", text: "[file: lease.pdf]" },
    { speakerId: "55", text: "[forwarded from Ada]\n> Hi" },
  ]);
  expect(printed).toContain(`${path}: 4 messages, and 1 row that could not be read whole`);

  await forget(undefined, { config, person: "telegram:42" });
  expect(printed.join("\n")).toMatch(/may be a namesake's.*#4 .*Ada/s);
  await importPast(GROUP, [path], { config });
  expect(await texts()).toEqual(["", "Noted.", "[file: lease.pdf]", "[forwarded from Ada]\n> Hi"]);
});

test("an account's export lists its chats, and gives only the chosen one", async () => {
  // The keys are sorted, so a chat's name comes after its messages.
  const old = { id: 9, messages: [message("user9", "Old bot")], name: "Claw", type: "bot_chat" };
  const account = { about: "", chats: { list: [family] }, left_chats: { list: [old] } };
  const path = save("result.json", Buffer.from(`\ufeff${JSON.stringify(account)}\r\n`, "utf16le"));
  await expect(importPast(GROUP, [path], { config })).rejects.toThrow(
    "--chat ID:\n  5  Family (5 messages)\n  9  Claw (1 message)",
  );
  await expect(importPast(GROUP, [path], { config, chat: "x" })).rejects.toThrow('no chat "x"');
  await importPast(GROUP, [path], { config, chat: " claw" });
  expect(await stored()).toMatchObject([{ role: "assistant", text: "Old bot" }]);
});

test.each([
  [(json) => json.slice(0, -20), "ends too early"],
  [() => "", "ends too early"],
  [(json) => json.replace("Noted.", 'No"ted'), "is not valid JSON"],
  [(json) => Buffer.from(json, "latin1"), "is not UTF-8"],
])("a damaged export is refused whole", async (damage, reason) => {
  const path = save("result.json", damage(JSON.stringify(family)));
  await expect(importPast(GROUP, [path], { config })).rejects.toThrow(reason);
  expect(await stored()).toEqual([]);
});

test("of a folder of Discord exports, the chosen channel's parts are read", async () => {
  const post = (id, content, more) => ({
    type: "Default",
    timestamp: "2026-03-01T11:00:00.123+01:00",
    content,
    author: { id, name: "ada", nickname: "Ada", isBot: id === "8" },
    ...more,
  });
  const channel = (id, name, ...messages) => ({
    guild: { id: "1" },
    channel: { id, name },
    messages,
  });
  const joined = post("42", "Joined the server.", { type: "GuildMemberJoin" });
  save("out/help.json", channel("30", "help", joined, post("42", "Why?")));
  const embeds = [{ title: "Because", description: "" }];
  save("out/help [part 2].json", channel("30", "help", post("8", "", { embeds })));
  save("out/staff.json", channel("31", "staff", post("42", "Private")));
  const run = (chat) => importPast("discord:8:30", [join(dir, "out")], { config, chat });
  await expect(run()).rejects.toThrow("30  help (2 messages)\n  31  staff (1 message)");
  await run("#help");
  expect(await stored("discord:8:30")).toMatchObject([
    { role: "assistant", text: "Because" },
    { speaker: "Ada", speakerId: "42", text: "Why?", at: Date.parse("2026-03-01T10:00:00.123Z") },
  ]);
});

test("a workspace gives all its notes, offers facts as far as they fit, and names the persona", async () => {
  const direct = "telegram:7:42";
  const soul = save("w/SOUL.md", "Be kind.");
  save("w/USER.md", "# USER.md - About Your Human\n- **Name:** Ada\n- **Pronouns:** _(optional)_");
  save("w/MEMORY.md", `## Boat\n- Moored at Bergen\n- ${"Long ".repeat(20)}`);
  save("w/memory/2026/2026-03-01.md", "Daily");
  save("w/skills/a/SKILL.md", "Skill");
  symlinkSync("..", join(dir, "w/memory/loop"));
  await importPast(direct, [dirname(soul)], { config });
  expect((await texts(direct)).join()).toMatch(/^Daily(?!.*(Skill|kind|Daily)).*Long/s);
  expect(await texts(direct, "fact-kept")).toEqual([]);
  expect(printed.join("\n")).toMatch(/3 facts from USER.md and MEMORY.md.*--facts/);
  expect(printed.at(-1)).toContain(`"systemPromptFile": ${JSON.stringify(soul)}`);

  for (const _ of [1, 2]) await importPast(direct, [dirname(soul)], { config, facts: true });
  expect(await texts(direct, "fact-kept")).toEqual(["Name: Ada", "Boat: Moored at Bergen"]);
  expect(printed.at(-2)).toMatch(/^1 fact did not fit.*stays searchable/);
  await forget(undefined, { config, person: "telegram:42" });
  expect(await texts(direct, "fact-kept")).toEqual(["", ""]);
});

test("a fact begins with what it is about", () => {
  const note =
    "---\na: b\n---\n# People\r\n- Ada:\n  - No nuts,\n    ever\n<!-- x -->\nA paragraph.";
  expect(splitIntoFacts(note)).toEqual(["People: Ada: No nuts, ever", "People: A paragraph."]);
});
