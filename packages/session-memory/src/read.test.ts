import { mkdtemp, open, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { dedupeTranscript } from "@turnkeeper/core";
import fc from "fast-check";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { getRecentSessionContent, readAllMessages, readRecentMessages } from "./index.js";
import { MAX_ROW_BYTES } from "./lines.js";

const dir = await mkdtemp(join(tmpdir(), "read-"));
afterAll(() => rm(dir, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

const row = (role: string, content: unknown, more = {}) => ({
  type: "message",
  message: { role, content, ...more },
});
const user = (text: string) => row("user", text);
const bot = (text: string) =>
  row(
    "assistant",
    [
      { type: "thinking", text: "..." },
      { type: "text", text },
    ],
    { provider: "openclaw", model: "claude" },
  );
const mirror = (text: string, model = "delivery-mirror") =>
  row("assistant", [{ type: "text", text }], { provider: "openclaw", model });
const injected = (text: string) => mirror(text, "gateway-injected");

async function save(rows: unknown[] | Buffer) {
  const path = join(dir, "session.jsonl");
  const line = (each: unknown) => `${typeof each === "string" ? each : JSON.stringify(each)}\n`;
  await writeFile(path, Array.isArray(rows) ? rows.map(line).join("") : rows);
  return path;
}

async function readAll(path: string, options = {}) {
  const all = [];
  for await (const message of readAllMessages(path, options)) all.push(message);
  return all;
}

describe("OpenClaw's report of duplicate lines", () => {
  const sum = [user("What is 2+2?"), bot("2+2 = 4"), mirror("2+2 = 4")];
  const lights = [user("Turn on lights"), mirror("Lights turned on")];
  const number = "Your number is 123-4567";
  test.each([
    [
      [...sum, user("And 3+3?"), bot("3+3 = 6"), mirror("3+3 = 6"), injected("standalone reply")],
      "user: What is 2+2?|assistant: 2+2 = 4|user: And 3+3?|assistant: 3+3 = 6|assistant: standalone reply",
    ],
    [sum, "user: What is 2+2?|assistant: 2+2 = 4"],
    [lights, "user: Turn on lights|assistant: Lights turned on"],
    [
      [user("Hello"), bot("Hi"), injected("Standalone gateway reply")],
      "user: Hello|assistant: Hi|assistant: Standalone gateway reply",
    ],
    [
      [...sum, ...lights, injected("Standalone gateway reply")],
      "user: What is 2+2?|assistant: 2+2 = 4|user: Turn on lights|assistant: Lights turned on|assistant: Standalone gateway reply",
    ],
    [
      [row("assistant", number), mirror(number), user("I changed it to 987-6543"), mirror(number)],
      `assistant: ${number}|user: I changed it to 987-6543|assistant: ${number}`,
    ],
  ])("scenario %#", async (rows, expected) => {
    const path = await save([{ type: "session", id: "test-session" }, ...rows]);
    expect(await getRecentSessionContent(path, 20)).toBe(expected.replaceAll("|", "\n"));
  });
});

test("the README's example prints what it says", async () => {
  const readme = await readFile(new URL("../README.md", import.meta.url), "utf8");
  const code = /<!-- tested -->\n```ts\n(.*?)```/s.exec(readme)?.[1] ?? "";
  const example = join(dir, "example.ts");
  const inScratch = code.replaceAll('"session.jsonl"', JSON.stringify(join(dir, "readme.jsonl")));
  await writeFile(example, inScratch);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import(example);
  expect(log.mock.calls).toEqual([[code.match(/(?<=^\/\/ ).*/gm)?.join("\n")]]);
});

test("the limit is 15, and counts what is left after filtering", async () => {
  const turns = Array.from({ length: 20 }, (_, n) => [
    user(`q${n}`),
    bot(`a${n}`),
    mirror(`a${n}`),
  ]);
  const path = await save([...turns.flat(), user("/new")]);
  const lines = (await getRecentSessionContent(path))?.split("\n");
  expect([lines?.length, lines?.[0]]).toEqual([15, "assistant: a12"]);
  expect(await getRecentSessionContent(path, 0)).toBe("");
  await expect(getRecentSessionContent(path, -1)).rejects.toThrow("whole number");
});

test("null for a missing file, and an empty string when nothing qualifies", async () => {
  expect(await getRecentSessionContent(join(dir, "none.jsonl"))).toBeNull();
  for (const rows of [[], [" "], [{ type: "session" }], [user("/new")], ['{"type":"message","m']]) {
    expect(await getRecentSessionContent(await save(rows))).toBe("");
  }
});

test.each([
  ["compressed (gzip)", gzipSync(JSON.stringify(user("Hi")))],
  ["compressed (zstd)", Buffer.from("28b52ffd0000", "hex")],
  ["UTF-16", Buffer.from(`\ufeff${JSON.stringify(user("Hi"))}`, "utf16le")],
  ["SQLite", Buffer.from("SQLite format 3\0")],
  ["not a transcript", Buffer.from("Dear diary,\n")],
  ["not a transcript", Buffer.from('{"type":"click","id":"1"}\n{"level":30}\n')],
  ["not a transcript", Buffer.from(JSON.stringify([user("Hi")]))],
  ["not a transcript", Buffer.from(JSON.stringify(user("Hi"), null, 2))],
])("refuses a file that is %s", async (cause, bytes) => {
  const path = await save(bytes);
  await expect(getRecentSessionContent(path)).rejects.toThrow(cause);
  await expect(readAll(path)).rejects.toThrow(cause);
});

const chain = (rows: object[]) =>
  rows.map((each, n) => ({ ...each, id: `e${n}`, parentId: n === 0 ? null : `e${n - 1}` }));

test("an oversized row is skipped and reported, and still starts its turn", async () => {
  const rows = chain([bot("Nice"), user("x".repeat(MAX_ROW_BYTES)), mirror("Nice")]);
  const path = await save(rows);
  const onFault = vi.fn();
  expect(await getRecentSessionContent(path, 15, { onFault })).toBe(
    "assistant: Nice\nassistant: Nice",
  );
  const offset = JSON.stringify(rows[0]).length + 1;
  expect(onFault.mock.calls).toEqual([[{ offset, reason: "oversized" }]]);
});

test("a message of an unknown form, or with bad bytes, is reported", async () => {
  const rows = [row("USER", "a"), { ...user("b"), type: "Message" }, user("café")];
  const path = await save(
    Buffer.from(rows.map((each) => JSON.stringify(each)).join("\n"), "latin1"),
  );
  const onFault = vi.fn();
  expect(await getRecentSessionContent(path, 15, { onFault })).toBe("user: caf\ufffd");
  expect(onFault.mock.calls.map(([{ reason }]) => reason)).toEqual([
    "not-utf8",
    "corrupt",
    "corrupt",
  ]);
});

test("the tail costs the same bytes for any size of file, with a corrupt parent too", async () => {
  const handle = await open(await save([]));
  const read = vi.spyOn(Object.getPrototypeOf(handle), "read");
  await handle.close();
  async function bytesRead(turns: number, corrupt: boolean) {
    const turn = [user("Go"), bot("word ".repeat(40)), mirror("word ".repeat(40))];
    const rows: unknown[] = chain(Array.from({ length: turns }, () => turn).flat());
    if (corrupt) rows[rows.length - 5] = "\0\0garbage";
    const path = await save(rows);
    read.mockClear();
    expect(await readRecentMessages(path, 15)).toHaveLength(15);
    return read.mock.calls.reduce((sum, call) => sum + Number(call[2]), 0);
  }
  for (const corrupt of [false, true]) {
    const small = await bytesRead(1500, corrupt);
    expect(small).toBeGreaterThan(0);
    expect((await bytesRead(15_000, corrupt)) / small).toBeLessThan(1.1);
  }
});

test("the tail reaches as far back as the branch does", async () => {
  const rows = chain([user("First"), ...Array.from({ length: 5000 }, () => bot("Abandoned"))]);
  const path = await save([...rows, { ...bot("Kept"), id: "z", parentId: "e0" }]);
  expect(await getRecentSessionContent(path)).toBe("user: First\nassistant: Kept");
});

test("reading the tail equals the tail of a full read", async () => {
  const text = fc.constantFrom(
    "a",
    "b",
    "a b",
    "é\u2028日本",
    "NO_REPLY",
    "/new",
    "x".repeat(70_000),
  );
  const id = fc.nat(12).map((n) => `e${n}`);
  const body = fc.oneof(
    {
      weight: 12,
      arbitrary: fc.tuple(fc.constantFrom(user, bot, mirror), text).map(([f, t]) => f(t)),
    },
    {
      weight: 1,
      arbitrary: fc.record({ type: fc.constant("reset"), firstKeptEntryId: fc.option(id) }),
    },
    { weight: 1, arbitrary: fc.record({ type: fc.constant("leaf"), targetId: id }) },
  );
  const step = fc.record({
    body,
    link: fc.oneof(
      { weight: 8, arbitrary: fc.constant({}) },
      { weight: 1, arbitrary: fc.record({ parentId: fc.option(id) }) },
      { weight: 1, arbitrary: fc.constant({ appendMode: "side" }) },
    ),
    torn: fc.nat(9).map((n) => n === 9),
  });
  const steps = fc.array(step, { maxLength: 40, size: "max" });
  const property = fc.asyncProperty(steps, fc.integer({ min: 1, max: 9 }), async (all, count) => {
    const rows = chain(all.map(({ body }) => body)).map((each, n) =>
      all[n].torn ? JSON.stringify(each).slice(0, -9) : { ...each, ...all[n].link },
    );
    const path = await save([{ type: "session" }, ...rows]);
    const full = await readAll(path);
    expect(full).toEqual(dedupeTranscript(rows));
    expect(await readRecentMessages(path, count)).toEqual(full.slice(-count));
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test("a misspelt option is refused by name", async () => {
  await expect(getRecentSessionContent("any.jsonl", 1, { sentonly: true })).rejects.toThrow(
    "sentonly",
  );
  await expect(readAllMessages("any.jsonl", { sentonly: true }).next()).rejects.toThrow("sentonly");
});
