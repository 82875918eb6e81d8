import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { Fault } from "@turnkeeper/core/adapter";
import { expect, onTestFinished, test, vi } from "vitest";
import { contents, folder, said } from "../../test/support.js";
import { connect } from "../database/driver.js";
import { sqlite, sqliteInMemory } from "../index.js";

const PAGE = 4096;
const CHATS = ["a", "b", "c"].map((chat) => `telegram:1:${chat}`);
const [A, B, C] = CHATS;
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const failure = (result) =>
  result.then(
    () => undefined,
    (error) => error,
  );

async function work(store, holder) {
  const reports = [];
  await store.start({ report: (report) => reports.push(report), async onForgotten() {} });
  store.work("telegram:1", holder, new AbortController().signal);
  return reports;
}

/** A stopped bot's file with three indexed journals. `open` gives stores on it. */
async function stopped() {
  const dir = folder();
  function open() {
    const store = sqlite(dir, { durable: false });
    onTestFinished(() => store.close());
    return store;
  }
  const store = open();
  await store.start({ report() {}, async onForgotten() {} });
  await store.notes("telegram:1").set("cursor", "7");
  for (const id of CHATS) await store.record(id, "1", said(`secret ${id} first`));
  const stop = new AbortController();
  const holder = async (hold) => {
    await hold.append(
      Array.from({ length: 260 }, (_, n) => said(`secret ${hold.conversation} ${n}.`)),
    );
    stop.abort();
    return {};
  };
  await store.work("telegram:1", holder, stop.signal);
  await store.close();
  const path = join(dir, "turnkeeper.db");
  const whole = readFileSync(path);
  const overwrite = (page) =>
    writeFileSync(path, Buffer.from(whole).fill(0xa5, page * PAGE, (page + 1) * PAGE));
  return { dir, path, whole, open, overwrite };
}

test("an overwritten page stops one conversation, is reported once, and can be salvaged", async () => {
  const { dir, whole, open, overwrite } = await stopped();
  overwrite(Math.floor(whole.lastIndexOf(`secret ${B} 130.`) / PAGE));
  const store = open();
  const served = [];
  const reports = await work(store, async (hold) => {
    await hold.append([said("answer")]);
    served.push(hold.conversation);
    return {};
  });
  for (const key of ["2", "3"]) {
    await Promise.all(CHATS.map((id) => store.record(id, key, said("more"))));
    await until(() => expect(served.splice(0, served.length > 1 ? 2 : 0)).toEqual([A, C]));
  }
  expect(await failure(store.read(B))).toMatchObject({ kind: "permanent" });
  expect(reports).toMatchObject([{ level: "error", event: "store-damaged", conversation: B }]);
  expect(store.health()).toMatch(/telegram:1:b: .*turnkeeper.db is damaged.*--salvage/);
  await expect(store.check()).rejects.toThrow(/is damaged/);
  await expect(open().salvage()).rejects.toThrow(/A bot is running/);
  const before = await store.read(A);
  await store.close();

  const repaired = open();
  expect(await repaired.salvage()).toMatchObject({ kept: 2, emptied: [B] });
  expect(readdirSync(dir)).toEqual(["turnkeeper.db", "turnkeeper.db.damaged", "turnkeeper.lock"]);
  await repaired.check();
  expect(await repaired.read(A)).toEqual(before);
  expect(await repaired.read(B)).toMatchObject([{ type: "forgotten", seq: 264 }]);
  expect(await repaired.record(B, "3", said("a redelivery"))).toBe(false);
  expect(await repaired.notes("telegram:1").list("")).toEqual(new Map([["cursor", "7"]]));
  expect(
    await repaired.search(C, { terms: ["first"], after: 0, before: 9, limit: 9 }),
  ).toHaveLength(1);
  await expect(open().salvage()).rejects.toThrow(/earlier salvage/);

  expect(readFileSync(join(dir, "turnkeeper.db")).includes(`secret ${B}`)).toBe(false);
  await repaired.forget(C);
  expect([C, A].map((id) => contents(dir).includes(`secret ${id}`))).toEqual([false, true]);
});

test("whichever page is overwritten, faults are permanent, and only its conversations are lost", async () => {
  const { path, whole, open, overwrite } = await stopped();
  const db = connect(path);
  const entriesRoot = db.get(
    "SELECT rootpage - 1 AS page FROM sqlite_schema WHERE name = 'entries'",
  ).page;
  db.close();
  const query = { terms: ["secret"], after: 0, before: 999, limit: 9 };
  for (let page = 1; page < whole.length / PAGE; page++) {
    for (const end of [".damaged", "-wal", "-shm"]) rmSync(path + end, { force: true });
    overwrite(page);
    const store = open();
    const calls = CHATS.flatMap((id) => [
      store.load(id),
      store.search(id, query),
      store.record(id, "1", said("x")),
    ]);
    for (const error of await Promise.all(calls.map(failure))) {
      if (error) expect(error, `page ${page}: ${error}`).toMatchObject({ kind: "permanent" });
    }
    await expect(store.check(), `page ${page}`).rejects.toMatchObject({ kind: "permanent" });
    await store.close();
    const content = whole.subarray(page * PAGE, (page + 1) * PAGE);
    const lost = CHATS.filter((id) => page === entriesRoot || content.includes(`secret ${id}`));
    expect(await open().salvage(), `page ${page}`).toMatchObject({
      emptied: lost,
      kept: 3 - lost.length,
    });
  }
});

test("a forget that damage cut short is finished after the salvage", async () => {
  const { dir, whole, open, overwrite } = await stopped();
  overwrite(Math.floor(whole.lastIndexOf(`secret ${B} 130.`) / PAGE));
  const store = open();
  await expect(store.forget(C)).rejects.toThrow(/is damaged.*--salvage/);
  await store.close();
  const repaired = open();
  await repaired.salvage();
  await work(repaired, async () => ({}));
  const found = () => [C, A].map((id) => contents(dir).includes(`secret ${id}`));
  await until(() => expect(found()).toEqual([false, true]));
});

test("purge deletes the damaged copy, also when no erasure has found anything", async () => {
  const { dir, whole, open, overwrite } = await stopped();
  overwrite(Math.floor(whole.lastIndexOf(`secret ${B} 130.`) / PAGE));
  const store = open();
  await store.salvage();
  expect(contents(dir).includes(`secret ${B}`)).toBe(true);
  await store.purge();
  expect(contents(dir).includes(`secret ${B}`)).toBe(false);
});

test("a write that meets damage spares those that share its commit", async () => {
  const { whole, open, overwrite } = await stopped();
  overwrite(Math.floor(whole.lastIndexOf(`secret ${A} 259.`) / PAGE));
  const store = open();
  const results = await Promise.all([A, C].map((id) => failure(store.record(id, "2", said("x")))));
  expect(results).toMatchObject([{ kind: "permanent" }, undefined]);
  expect(await store.read(C)).toHaveLength(262);
});

test.each([
  ["secret words", /Entry 1 of telegram:1:a is damaged/],
  ['{"v":1,"type":"said","text":"secret words"}', /is damaged/],
  ['{"v":999,"type":"said","text":"secret words"}', /format 999.*Upgrade/],
])("the entry %s is a permanent fault that does not quote it", async (body, message) => {
  const { path, open } = await stopped();
  const db = connect(path);
  db.run("UPDATE entries SET body = ? WHERE id = (1 << 32) | 1", body);
  db.close();
  const error = await failure(open().load(A));
  expect(error).toMatchObject({ kind: "permanent", message: expect.stringMatching(message) });
  expect(inspect(error)).not.toContain("secret");
});

test("a holder's permanent fault sets its conversation aside until it is forgotten", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const store = sqliteInMemory().open();
  onTestFinished(() => store.close());
  const holder = vi.fn(async () => ({})).mockRejectedValueOnce(new Fault("permanent", "Upgrade."));
  const reports = await work(store, holder);
  for (const key of ["1", "2"]) {
    await store.record(A, key, said("hi"));
    await vi.advanceTimersByTimeAsync(60_000);
  }
  expect([holder.mock.calls.length, reports.length, store.health()]).toEqual([
    1,
    1,
    `${A}: Upgrade.`,
  ]);
  await Promise.all([store.forget(A), vi.advanceTimersByTimeAsync(1000)]);
  await store.record(A, "3", said("hi"));
  await vi.advanceTimersByTimeAsync(1000);
  expect([holder.mock.calls.length, store.health()]).toEqual([2, undefined]);
});

test("a message that is deleted in a chat does not cost the damaged copy", async () => {
  const { dir, whole, open, overwrite } = await stopped();
  overwrite(Math.floor(whole.lastIndexOf(`secret ${B} 130.`) / PAGE));
  const store = open();
  await store.salvage();
  await work(store, async () => ({}));
  await store.rewrite(A, { replace: [], remove: [1] });
  await store.close();
  expect(readdirSync(dir)).toContain("turnkeeper.db.damaged");
});
