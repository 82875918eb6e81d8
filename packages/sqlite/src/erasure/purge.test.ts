import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compile } from "../../test/program.js";
import { A, closing, contents, folder, open, quiet, said, talk } from "../../test/support.js";
import { openFolder } from "../database/disk.js";
import { connect } from "../database/driver.js";
import { createStore } from "../store.js";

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
  await store.purge();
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
    await store.purge();
    sizes.push(statSync(join(dir, "turnkeeper.db")).size);
  }
  expect(sizes[7] / sizes[3]).toBeLessThan(1.05);
});

async function eraseSecret(store, id) {
  await store.record(id, "1", said("glockenspiel"));
  await store.rewrite(id, { replace: [], remove: [1] });
  await store.finishErasure(id, 1);
}

test("erasures share one purge, within ten minutes of the first", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const dir = folder();
  const disk = openFolder(dir);
  const store = closing(createStore(() => disk));
  const exec = vi.spyOn(disk.db, "exec");
  for (const chat of "ab") {
    await eraseSecret(store, `t:1:${chat}`);
    expect(contents(dir).includes("glockenspiel")).toBe(true);
    await vi.advanceTimersByTimeAsync(5 * 60_000);
  }
  vi.useRealTimers();
  await vi.waitUntil(() => !contents(dir).includes("glockenspiel"), { timeout: 30_000 });
  await store.purge();
  expect(exec.mock.calls).toEqual([["VACUUM"]]);
});

test("an erasure takes the words that another version has indexed for an entry", async () => {
  const dir = folder();
  const disk = openFolder(dir);
  const store = closing(createStore(() => disk));
  await store.record(A, "1", said("glocken-spiel"));
  disk.db.exec(
    `UPDATE conversations SET indexed_seq = 1; INSERT INTO words VALUES (1, 'glockenspiel', 1);
     INSERT INTO entry_words VALUES ((1 << 32) | 1, '["glockenspiel"]')`,
  );
  await store.rewrite(A, { replace: [{ ...said(""), seq: 1 }], remove: [] });
  await store.purge();
  expect(contents(dir).includes("glocken")).toBe(false);
});

test("a purge that was still to come is made at the next start", async () => {
  const dir = folder();
  // This connection keeps the log from being removed when the first store closes.
  const bot = open(dir);
  await bot.read(A);
  const command = open(dir);
  await eraseSecret(command, A);
  await command.close();
  expect(contents(dir).includes("glockenspiel")).toBe(true);
  await bot.start(quiet);
  await vi.waitUntil(() => !contents(dir).includes("glockenspiel"), { timeout: 30_000 });
});

test("a purge waits for another program's reading, and other chats write meanwhile", async () => {
  const dir = folder();
  const disk = openFolder(dir);
  const store = closing(createStore(() => disk));
  await eraseSecret(store, A);
  const reader = connect(join(dir, "turnkeeper.db"));
  reader.exec("BEGIN; SELECT * FROM entries");
  const exec = vi.spyOn(disk.db, "exec");
  const purged = vi.fn();
  const purging = store.purge().then(purged);
  await vi.waitUntil(() => exec.mock.calls.length > 0, { timeout: 30_000 });
  expect(await store.record("t:1:b", "1", said("hi"))).toBe(true);
  expect(purged).not.toHaveBeenCalled();
  reader.close();
  await purging;
  expect(contents(dir).includes("glockenspiel")).toBe(false);
});

test("an upgrade clears what an earlier version left in free pages", async () => {
  const dir = folder();
  const fixture = new URL(
    "../../../../apps/proof/fixtures/schema-2/turnkeeper.db",
    import.meta.url,
  );
  writeFileSync(join(dir, "turnkeeper.db"), readFileSync(fixture));
  const old = connect(join(dir, "turnkeeper.db"));
  old.run("INSERT INTO notes VALUES ('', '', ?)", "glockenspiel ".repeat(9999));
  old.exec("DELETE FROM notes WHERE channel = ''");
  old.close();
  expect(contents(dir).includes("glockenspiel")).toBe(true);
  await open(dir).start(quiet);
  await vi.waitUntil(() => !contents(dir).includes("glockenspiel"), { timeout: 30_000 });
});

test("a bot that stops purges first", async () => {
  const dir = folder();
  // This connection keeps the log from being removed when the bot's store closes.
  await open(dir).read(A);
  const bot = open(dir);
  await bot.start(quiet);
  await eraseSecret(bot, A);
  expect(contents(dir).includes("glockenspiel")).toBe(true);
  await bot.close();
  expect(contents(dir).includes("glockenspiel")).toBe(false);
});
