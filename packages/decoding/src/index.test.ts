import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "./index.js";

const inConfig = (prompt) => `// The bot of the club. Paths start from this file.
{ "telegram": { "token": "1:made-up", "chats": [] }, "systemPrompt": "${prompt}" }`;

test.each([
  ["utf-8", "It’s fine 👍"],
  ["utf-8", "\x1b[31mfailed\x1b[0m in C++"],
  ["utf-8", ""],
  ["windows-1251", "Отвечай кратко."],
  ["windows-1251", inConfig("Ты помощник. Отвечай кратко и по делу.")],
  ["windows-1252", inConfig("café")],
  ["windows-1252", "Du er en hjelpsom assistent. Svar på norsk, og vær kort."],
  ["windows-1252", "It’s “free”, or €5 – be brief."],
  ["windows-1250", "Odpowiadaj krótko i zwięźle, proszę, zawsze po polsku."],
  ["windows-1253", "Άκου και απάντα σύντομα, στα ελληνικά."],
  ["koi8-r", "Ты помощник. Отвечай кратко и по делу."],
  ["gbk", inConfig("你是一个助手，请简短回答。")],
  ["big5", "你是一個助手，請用繁體中文簡短回答問題。"],
  ["shift_jis", "あなたはアシスタントです。短く答えてください。"],
  ["euc-jp", "あなたはアシスタントです。短く答えてください。"],
  ["euc-kr", "당신은 도우미입니다. 짧게 대답해 주세요."],
])("%s is read: %j", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test.each(["utf-8", "utf-16le", "utf-16be"])("%s is read without its byte order mark", (name) => {
  expect(decodeText(iconv.encode("Hei på deg", name, { addBOM: true }))).toBe("Hei på deg");
});

test("letters beyond ASCII are read when they come only at the end of a long file", () => {
  const text = `${"Plain words. ".repeat(17_000)}The café is “closed”.`;
  expect(decodeText(iconv.encode(text, "windows-1252"))?.slice(-60)).toBe(text.slice(-60));
});

test("a binary file is not text", () => {
  expect(decodeText(gzipSync("Some words"))).toBeUndefined();
  expect(decodeText(Buffer.from("SQLite format 3\0"))).toBeUndefined();
});

test.each([
  ["windows-1252", "Svar på norsk."],
  ["windows-1252", "¿Qué tal, señor?"],
  ["windows-1251", `${"Plain words. ".repeat(17_000)}Ты помощник. Отвечай кратко и по делу.`],
])("too few words of %s are refused, and never garbled", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBeUndefined();
});

test("one word that mixes two alphabets does not get a file refused", () => {
  const text = "Ты помощник. Отвечай про SQLзапросы кратко и по делу.";
  expect(decodeText(iconv.encode(text, "windows-1251"))).toBe(text);
});
