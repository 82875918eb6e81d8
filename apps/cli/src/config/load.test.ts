// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import iconv from "iconv-lite";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { loadConfig } from "./load.js";

let dir: string;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "turnkeeper-config-"));
  vi.stubEnv("TK_TOKEN", "");
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(dir, { recursive: true });
});

function load(content, dotEnv) {
  writeFileSync(join(dir, "bot.json"), content);
  if (dotEnv) writeFileSync(join(dir, ".env"), dotEnv);
  return loadConfig(join(dir, "bot.json"), { channels: true });
}
const withTelegram = (rest) => `{ "telegram": { "token": "1:SECRET", "chats": [] },\n${rest} }`;

test("it takes a BOM, comments, trailing commas, numbers as ids, variables and .env", () => {
  const config = load(
    '\ufeff{ // ours\r\n "telegram": { "token": "${TK_TOKEN}", "chats": [-100123, { "id": 5, "alwaysOn": true },], "admins": [42] },\r\n"systemPrompt": "Write $${NAME}.", "claude": { "command": "bin/claude" }, }',
    '\ufeff# keys\r\nexport TK_TOKEN="1:abc"\r\n',
  );
  expect(config).toMatchObject({
    telegram: {
      token: "1:abc",
      chats: [{ id: "-100123" }, { id: "5", alwaysOn: true }],
      admins: ["42"],
    },
    systemPrompt: "Write ${NAME}.",
    dataDir: join(dir, "data"),
    claude: { command: join(dir, "bin/claude") },
  });
});

test("UTF-16 is read, and the environment wins over .env", () => {
  vi.stubEnv("TK_TOKEN", "1:outer");
  const text = '\ufeff{ "telegram": { "token": "${TK_TOKEN}", "chats": [] } }';
  expect(load(Buffer.from(text, "utf16le"), "TK_TOKEN=1:inner").telegram.token).toBe("1:outer");
});

const FROM_ENV = '{ "telegram": { "token": "${TK_TOKEN}", "chats": [] } }';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["a line of spaces", "# keys\n   \nTK_TOKEN=1:abc\n"],
  ["an indented comment", "  # keys\nTK_TOKEN=1:abc\n"],
  ["an indented name", "# keys\n\t TK_TOKEN = 1:abc # ours\n"],
  ["CR line ends", "# keys\rTK_TOKEN=1:abc\r"],
  ["UTF-16", utf16("TK_TOKEN=1:abc\r\n")],
  ["big-endian UTF-16", utf16("TK_TOKEN=1:abc\r\n").swap16()],
  ["a comment in Windows-1252", Buffer.from("# clé\nTK_TOKEN=1:abc\n", "latin1")],
])(".env is read with %s", (_, dotEnv) => {
  expect(load(FROM_ENV, dotEnv).telegram.token).toBe("1:abc");
});

test("prompt files are read from beside the config, and their text is left as it is", () => {
  writeFileSync(join(dir, "SOUL.md"), "\ufeffBe brief.\r\nSay ${NAME}.\r\n");
  writeFileSync(join(dir, "norsk.md"), utf16("Svar på norsk."));
  const chats = [1, { id: 2, systemPromptFile: "norsk.md" }];
  const config = load(
    JSON.stringify({ systemPromptFile: "./SOUL.md", telegram: { token: "1:a", chats } }),
  );
  expect(config.systemPrompt).toBe("Be brief.\nSay ${NAME}.");
  expect(config.telegram.chats).toEqual([{ id: "1" }, { id: "2", systemPrompt: "Svar på norsk." }]);
});

test("a sandbox's paths start from the config, and deny rules are passed on as written", () => {
  const sandbox = { read: ["docs", "~/.nvm"], write: ["./out"], hosts: ["example.com"] };
  const profiles = { shop: { workspace: "shop", deniedTools: ["Read(./.env)"], sandbox } };
  const config = load(withTelegram(`"claude": ${JSON.stringify({ profiles })}`));
  expect(config.claude.profiles.shop).toMatchObject({
    deniedTools: ["Read(./.env)"],
    sandbox: {
      read: [join(dir, "docs"), join(homedir(), ".nvm")],
      write: [join(dir, "out")],
      hosts: ["example.com"],
    },
  });
});

test("one curly quote in English prose is read as UTF-8", () => {
  const prompt = `${"You are the assistant of the family, and answer to the point. ".repeat(4)}It’s so.`;
  expect(load(withTelegram(`"systemPrompt": "${prompt}"`)).systemPrompt).toBe(prompt);
});

test("a prompt file and a config are read in the encoding that they were saved in", () => {
  const prompt = "Ты помощник. Отвечай кратко и по делу.";
  writeFileSync(join(dir, "SOUL.md"), iconv.encode(prompt, "windows-1251"));
  expect(load(withTelegram('"systemPromptFile": "SOUL.md"')).systemPrompt).toBe(prompt);
  const config = Buffer.from(withTelegram('"systemPrompt": "caf\xe9 ${TK_TOKEN}"'), "latin1");
  const dotEnv = Buffer.from("TK_TOKEN=\x805\n", "latin1");
  expect(load(config, dotEnv).systemPrompt).toBe("café €5");
});

test.each([
  [withTelegram('"sytemPrompt": ""'), /bot\.json:2:1: sytemPrompt: Unknown key.*"systemPrompt"/],
  [withTelegram('"claude": { "modle": "x" }'), /:2:13: claude\.modle: Unknown key.*"model"/],
  [withTelegram('"delivery": "message_tool"'), /:2:1: delivery: .*nearest is "message_tool_only"/],
  [withTelegram('"timeZone": "Oslo"'), /timeZone: Expected an IANA/],
  [withTelegram('"session": { "dailyAt": "4pm" }'), /session\.dailyAt: .*"04:00"/],
  [
    withTelegram('"session": { "idleMinutes": "5" }'),
    /idleMinutes: Expected a number, without quotes/,
  ],
  [withTelegram('"telegram": {}'), /:2:1: The key "telegram" is given twice/],
  [withTelegram("“preview”: true"), /:2:1: .*straight double quotes/],
  [withTelegram('"dataDir": "C:\\data"'), /:2:\d+: A backslash/],
  [withTelegram('"dataDir": "${TK_TOKEN}"'), /dataDir: The variable TK_TOKEN is not set/],
  [
    '{ "discord": { "token": "SECRET", "chats": [1234567890123456789] } }',
    /discord\.chats\[0\].*not exact.*quotes/,
  ],
  ['{ "discord": { "token": "SECRET", "chats": ["#general"] } }', /discord\.chats\[0\].*digits/],
  ['{ "telegram": { "token": "SECRET", "chats": ["@mygroup"] } }', /telegram\.chats\[0\].*digits/],
  [
    '{ "telegram": { "token": "SECRET", "chats": [{ "id": 1, "allwaysOn": true }] } }',
    /chats\[0\]\.allwaysOn.*"alwaysOn"/,
  ],
  ['{ "telegram": { "chats": [] } }', /telegram\.token: This key is required/],
  ['{ "telegram": { "token": "SECRET", "blocked": ["@eve"] } }', /blocked\[0\].*digits/],
  [withTelegram('"systemPromptFile": "no.md"'), /:2:1: systemPromptFile: Cannot read .*no\.md/],
  [withTelegram('"systemPromptFile": "bot.json", "systemPrompt": "x"'), /systemPrompt is set too/],
  [withTelegram('"transcribe": { "key": "SECRET" }'), /transcribe: Give either "url"/],
  [withTelegram('"transcribe": { "url": "http://127.0.0.1/v1" }'), /transcribe: Add "model"/],
  [withTelegram('"transcribe": { "command": ["whisper"] }'), /transcribe\.command: .*\{file\}/],
  ['{ "telegram": { "token": SECRET } }', /:1:26: This is not JSON/],
  ["```json\n{}\n```", /:1:1: Remove the ``` lines/],
  [
    withTelegram('"claude": { "profiles": { "a": { "sandbox": { "raed": [] } } } }'),
    /sandbox\.raed: Unknown key.*"read"/,
  ],
  [
    withTelegram('"claude": { "profiles": { "a": { "sandbox": { "read": "docs" } } } }'),
    /sandbox\.read: Expected a list/,
  ],
  ["{}", /No channel is set/],
  ["[]", /Expected an object/],
  ["", /is empty/],
])("%s is refused with its place and remedy", (content, message) => {
  expect(() => load(content)).toThrow(message);
  expect(() => load(content)).not.toThrow(/SECRET/);
});
