import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compile } from "../../test/program.js";
import { connect } from "../database/driver.js";
import { backupSqlite, sqlite } from "../index.js";
import { indexAll } from "../journal/indexes.js";
import { eraseJournal } from "./forget.js";

const A = "telegram:1:a";
const said = (text) => ({ type: "said", at: 1, reply: 1, text });
const quiet = { report() {}, async onForgotten() {} };

function folder() {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-erasure-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

function open(dir) {
  const store = sqlite(dir, { durable: false });
  onTestFinished(() => store.close());
  return store;
}

const contents = (dir) =>
  readdirSync(dir)
    .map((name) => readFileSync(join(dir, name), "latin1"))
    .join();

/** Chats that talk in turns, so that SQLite keeps moving rows between pages. */
async function talk(store, chats, from, to) {
  let seed = from + 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  await Promise.all(
    Array.from({ length: to - from }, (_, index) => {
      const text = `zq${from + index}k `.repeat(1 + random(100));
      return store.record(`t:1:${random(chats)}`, `${from + index}`, said(text));
    }),
  );
}

test("an erasure leaves no copy of the text, and all the rest, beside another process's writes", async () => {
  const dir = folder();
  const store = open(dir);
  await talk(store, 8, 0, 4000);
  const program = await compile(
    "sqlite",
    `import { sqlite } from "@turnkeeper/sqlite";
     const store = sqlite(process.argv[2], { durable: false });
     for (let key = 0; ; key++) {
       const text = "other ".repeat(key % 90);
       await store.record("t:1:" + (key % 8), "other" + key, { type: "said", at: 1, reply: 1, text });
       console.log("recorded");
       await new Promise((next) => setTimeout(next, 3));
     }`,
  );
  onTestFinished(program.remove);
  const other = program.start({ args: [dir] });
  await other.line("recorded");

  const words = (text) => new Set(text.match(/zq\d+k/g));
  const kept = words(contents(dir));
  expect(kept.size).toBe(4000);
  for (const id of await store.list({ limit: 8 })) {
    const entries = (await store.read(id)).filter(({ text }) => text.startsWith("zq"));
    const [blanked, removed] = [0, 1].map((rest) => entries.filter(({ seq }) => seq % 3 === rest));
    const replace = blanked.map((entry) => ({ ...entry, text: "" }));
    await store.rewrite(id, { replace, remove: removed.map(({ seq }) => seq) });
    await store.finishErasure(id, 1);
    for (const { text } of [...blanked, ...removed]) kept.delete(text.split(" ")[0]);
  }
  other.child.kill("SIGKILL");
  expect(await other.ended).toEqual({ code: null, stderr: "" });
  expect([...words(contents(dir))].filter((word) => !kept.has(word))).toEqual([]);

  const ids = await store.list({ limit: 8 });
  const left = (await Promise.all(ids.map((id) => store.read(id)))).flat();
  expect(words(JSON.stringify(left))).toEqual(kept);
  expect(left.length - kept.size).toBeGreaterThan(other.lines.length);
  const db = connect(join(dir, "turnkeeper.db"));
  onTestFinished(db.close);
  expect(db.all("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

test("a store whose old entries are removed stops growing", async () => {
  const dir = folder();
  const store = open(dir);
  const sizes = [];
  for (let day = 0; day < 8; day++) {
    await talk(store, 2, day * 1000, (day + 1) * 1000);
    for (const id of await store.list({ limit: 2 })) {
      const remove = (await store.read(id)).slice(0, -500).map(({ seq }) => seq);
      await store.rewrite(id, { replace: [], remove });
      await store.finishErasure(id, 1);
    }
    sizes.push(statSync(join(dir, "turnkeeper.db")).size);
  }
  expect(sizes[7] / sizes[3]).toBeLessThan(1.05);
});

test("a large rewrite never fills the log, which would be copied back in one piece", async () => {
  const dir = folder();
  const seeding = open(dir);
  const words = (line) =>
    Array.from({ length: 20 }, (_, at) => `w${(line * 31 + at * 977) % 9973}`);
  const lines = Array.from({ length: 8192 }, (_, line) => words(line).join(" "));
  await Promise.all(lines.map((text, line) => seeding.record(A, `${line}`, said(text))));
  await seeding.close();
  const db = connect(join(dir, "turnkeeper.db"));
  indexAll(db);
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  db.close();

  const store = open(dir);
  for (let from = 1; from < 3000; from += 200)
    await store.rewrite(A, {
      replace: [],
      remove: Array.from({ length: 200 }, (_, at) => from + at),
    });
  expect(await store.read(A)).toHaveLength(8192 - 3000);
  expect(statSync(join(dir, "turnkeeper.db-wal")).size).toBeLessThan(2e6);
});

test("the next start finishes a forget that was interrupted", async () => {
  const dir = folder();
  const store = open(dir);
  await talk(store, 1, 0, 2500);
  await store.files("t:1:0").put("file", Buffer.alloc(3e6, "zq0k "));
  const db = connect(join(dir, "turnkeeper.db"));
  onTestFinished(db.close);
  eraseJournal(db, "t:1:0");
  expect(await store.read("t:1:0")).toMatchObject([{ type: "forgotten" }]);
  expect(await store.search("t:1:0", { terms: ["zq7k"], after: 0, before: 9, limit: 9 })).toEqual(
    [],
  );
  await store.start(quiet);
  await vi.waitFor(() => expect(db.all("SELECT * FROM purges")).toEqual([]), { timeout: 30_000 });
  expect(contents(dir).match(/zq\d+k/)?.[0]).toBeUndefined();
});

test("a backup made during writes is whole, private, and can be restored", async () => {
  const [dir, restored, file] = [folder(), folder(), join(folder(), "backup.db")];
  const bot = open(dir);
  await bot.start(quiet);
  await talk(bot, 8, 0, 2000);
  await bot.files(A).put("file", Buffer.from("bytes"));
  let written = 0;
  const write = async () => {
    await bot.record(A, `${written}`, said(`${written}`));
    written += 1;
    await new Promise(setImmediate);
  };
  await write();
  let done = false;
  const backup = backupSqlite(dir, file).finally(() => (done = true));
  while (!done) await write();
  await backup;
  expect(written).toBeGreaterThan(2);
  expect(readdirSync(join(file, ".."))).toEqual(["backup.db"]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  cpSync(file, join(restored, "turnkeeper.db"));
  const copy = open(restored);
  await copy.check();
  const entries = await copy.read(A);
  expect(entries).toEqual(await bot.read(A, { limit: Math.max(entries.length, 1) }));
  expect(await copy.record(A, `${entries.length - 1}`, said("had"))).toBe(false);
  expect(await copy.record(A, `${entries.length}`, said("new"))).toBe(true);
  expect(await copy.read("t:1:3")).toEqual(await bot.read("t:1:3"));
  expect(await copy.files(A).get("file")).toEqual(Buffer.from("bytes"));

  const mark = (await copy.notes("turnkeeper").list("")).get("backup");
  expect(Math.abs(Number(mark) - Date.now())).toBeLessThan(600_000);
  expect(await bot.notes("turnkeeper").list("")).toEqual(new Map());

  await expect(backupSqlite(dir, file)).rejects.toThrow(/exists already/);
  await expect(backupSqlite(folder(), `${file}2`)).rejects.toThrow(/There is no/);
  await expect(backupSqlite(dir, join(dir, "no/where"))).rejects.toThrow(/its folder exists/);
});
