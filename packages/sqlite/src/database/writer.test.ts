import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { A, closing, folder, holdOn, open, said } from "../../test/support.js";
import { sqlite } from "../index.js";
import { createStore } from "../store.js";
import { openFolder } from "./disk.js";
import { connect } from "./driver.js";

test("a full disk rejects, keeps the hold and recovers", async () => {
  const disk = openFolder(folder());
  const store = closing(createStore(() => disk));
  const hold = await holdOn(store);
  const large = said("x".repeat(200_000));
  disk.db.exec("PRAGMA max_page_count = 30");
  const small = store.record(A, "small", said("fits"));
  await Promise.all([
    expect(store.record(A, "large", large)).rejects.toThrow(/Free some disk space/),
    expect(hold.append([said("part"), large])).rejects.toThrow(/Free some disk space/),
  ]);
  expect(await small).toBe(true);
  disk.db.exec("PRAGMA max_page_count = 1000000");
  expect(await store.record(A, "large", large)).toBe(true);
  expect((await hold.append([large])).map(({ seq }) => seq)).toEqual([2, 3, 4]);
});

test("writes wait for another process's lock, in order, while reads go on", async () => {
  const dir = folder();
  const store = closing(sqlite(dir));
  await store.record(A, "1", said("one"));
  const other = connect(join(dir, "turnkeeper.db"));
  other.exec("BEGIN IMMEDIATE");
  const writes = [];
  for (const text of ["two", "three"]) {
    writes.push(store.record(A, text, said(text)));
    await new Promise(setImmediate);
  }
  expect(await store.read(A)).toHaveLength(1);
  other.close();
  await Promise.all(writes);
  expect(await store.read(A)).toMatchObject(["one", "two", "three"].map(said));
});

test("a write that waits for another process's lock is given up when its signal aborts", async () => {
  const dir = folder();
  const store = closing(sqlite(dir));
  await store.record(A, "1", said("one"));
  const other = connect(join(dir, "turnkeeper.db"));
  other.exec("BEGIN IMMEDIATE");
  await expect(store.record(A, "2", said("late"), AbortSignal.timeout(50))).rejects.toThrow(
    /timeout/,
  );
  other.close();
  await store.record(A, "3", said("three"));
  expect(await store.read(A)).toMatchObject(["one", "three"].map(said));
});

test("records at the same moment share a commit", async () => {
  const disk = openFolder(folder());
  const store = closing(createStore(() => disk));
  const commits = vi.spyOn(disk.db, "transaction");
  const ids = Array.from({ length: 100 }, (_, index) => `telegram:1:${index % 50}`);
  const recorded = await Promise.all(ids.map((id) => store.record(id, "1", said("hi"))));
  expect([commits.mock.calls.length, recorded.filter(Boolean).length]).toEqual([1, 50]);
});

test("a write that is made just before the store closes is committed", async () => {
  const dir = folder();
  const store = sqlite(dir);
  await Promise.all([store.record(A, "1", said("one")), store.close()]);
  expect(await open(dir).read(A)).toMatchObject([said("one")]);
});
