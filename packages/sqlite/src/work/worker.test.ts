import { expect, onTestFinished, test, vi } from "vitest";
import { A, closing, folder, quiet, said } from "../../test/support.js";
import { openFolder } from "../database/disk.js";
import { sqliteInMemory } from "../index.js";
import { createStore } from "../store.js";

test("in memory, it follows fake timers, with one timer for all sleepers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const database = sqliteInMemory();
  const store = database.open();
  await store.start(quiet);
  const wakeAt = Date.now() + 3_600_000;
  const holder = vi.fn(async () => (Date.now() < wakeAt ? { wakeAt } : {}));
  store.work("telegram:1", holder, new AbortController().signal);
  for (let chat = 0; chat < 50; chat++) await store.record(`telegram:1:${chat}`, "1", said("hi"));
  await vi.advanceTimersByTimeAsync(3_599_999);
  expect([holder.mock.calls.length, vi.getTimerCount()]).toEqual([50, 1]);
  await vi.advanceTimersByTimeAsync(1);
  expect([holder.mock.calls.length, vi.getTimerCount()]).toEqual([100, 0]);
  await store.close();
  database.dispose();
});

test("housekeeping goes eight at a time, and a message does not wait for it", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const store = closing(sqliteInMemory().open());
  await store.start(quiet);
  const wakeAt = Date.now() + 5000;
  const woken = [];
  const holder = ({ conversation }) =>
    Date.now() < wakeAt
      ? Promise.resolve({ wakeAt, housekeeping: true })
      : new Promise(() => woken.push(conversation));
  store.work("telegram:1", holder, new AbortController().signal);
  for (let chat = 0; chat < 20; chat++) await store.record(`telegram:1:${chat}`, "1", said("hi"));
  await vi.advanceTimersByTimeAsync(5000);
  await store.record(A, "1", said("hi"));
  await vi.advanceTimersByTimeAsync(999);
  expect([woken.length, woken.at(-1)]).toEqual([9, A]);
  await vi.advanceTimersByTimeAsync(1);
  expect(woken).toHaveLength(17);
});

test("a conversation whose release cannot be written rests before it is handed out again", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const disk = openFolder(folder());
  const store = closing(createStore(() => disk));
  const reported = new Promise((report) => store.start({ ...quiet, report }));
  await store.record(A, "1", said("hi"));
  disk.db.exec("PRAGMA query_only = ON");
  const holder = vi.fn(async () => ({}));
  store.work("telegram:1", holder, new AbortController().signal);
  expect(await reported).toMatchObject({ event: "store-failed", conversation: A });
  await vi.advanceTimersByTimeAsync(249);
  expect(holder).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(holder).toHaveBeenCalledTimes(2);
});
