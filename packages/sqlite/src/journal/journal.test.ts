import { expect, test, vi } from "vitest";
import { A, closing, folder, holdOn, quiet, said } from "../../test/support.js";
import { openFolder } from "../database/disk.js";
import { createStore } from "../store.js";
import { createIndexer } from "./indexes.js";

test("a release indexes words only in batches, and a search finds the rest without writing", async () => {
  const disk = openFolder(folder(), { durable: false });
  const store = closing(createStore(() => disk));
  await store.start(quiet);
  const indexed = [];
  for (const [key, count] of [
    ["a", 10],
    ["b", 300],
    ["c", 10],
  ]) {
    await store.record(A, key, said(`heron ${key}`));
    const stop = new AbortController();
    const holder = async (hold) => {
      await hold.append(Array(count - 1).fill(said("?")));
      stop.abort();
      return {};
    };
    await store.work("telegram:1", holder, stop.signal);
    indexed.push(disk.db.all("SELECT seq FROM types").length);
  }
  expect(indexed).toEqual([0, 310, 310]);
  disk.db.exec("PRAGMA query_only = ON");
  const found = await store.search(A, { terms: ["heron"], after: 0, before: 999, limit: 9 });
  expect(found.map(({ text }) => text)).toEqual(["heron c", "heron b", "heron a"]);
});

test("typed reads give the same across the end of the index", async () => {
  const disk = openFolder(folder(), { durable: false });
  const store = closing(createStore(() => disk));
  const hold = await holdOn(store);
  const mixed = (length) =>
    Array.from({ length }, (_, index) =>
      index % 7 ? said("x") : { type: index % 2 ? "prompt" : "post", at: 1, id: "p", text: "y" },
    );
  await hold.append(mixed(1100));
  await hold.append(mixed(50));
  expect(disk.db.get("SELECT indexed_seq AS seq FROM conversations").seq).toBe(1101);
  const rare = (await store.read(A)).filter(({ type }) => type !== "said");
  for (const newestFirst of [false, true]) {
    for (const [after, before, limit] of [
      [0, 9999, 9999],
      [1080, 1130, 5],
      [0, 9999, 12],
      [1101, 1103, 1],
      [5, 40, 9],
    ]) {
      const within = rare.filter(({ seq }) => seq > after && seq < before);
      expect(
        await store.read(A, { types: ["post", "prompt"], after, before, limit, newestFirst }),
      ).toEqual((newestFirst ? within.reverse() : within).slice(0, limit));
    }
  }
});

test("no read scans a table or sorts a journal", async () => {
  const disk = openFolder(folder(), { durable: false });
  const store = closing(createStore(() => disk));
  const { all } = disk.db;
  const plans = [];
  for (const method of ["all", "get"]) {
    const original = disk.db[method];
    disk.db[method] = (sql, ...values) => {
      plans.push(...all(`EXPLAIN QUERY PLAN ${sql}`, ...values).map(({ detail }) => detail));
      return original(sql, ...values);
    };
  }
  await (await holdOn(store)).append(Array(1100).fill(said("two")));
  await store.record(A, "more", said("three"));
  await store.read(A, { types: ["said", "message"], newestFirst: true, limit: 100 });
  await store.list({ after: A, limit: 10 });
  await store.search(A, { terms: ["two"], after: 0, before: 9, limit: 9 });
  expect(plans.join("\n")).toContain(
    "types USING PRIMARY KEY (conversation=? AND type=? AND seq>? AND seq<?)",
  );
  expect(
    plans.filter((step) =>
      /TEMP B-TREE|^SCAN (?!(partial_)?erasures|purges|found|\(subquery)/.test(step),
    ),
  ).toEqual([]);
});

test("a journal waits for the indexer once, however often it is asked for", async () => {
  const writer = { write: vi.fn(async () => {}) };
  const index = createIndexer(undefined, writer, undefined);
  for (let round = 0; round < 100; round++) for (const name of ["a", "b"]) index(name);
  await new Promise(setImmediate);
  expect(writer.write).toHaveBeenCalledTimes(2);
  index("a");
  await new Promise(setImmediate);
  expect(writer.write).toHaveBeenCalledTimes(3);
});
