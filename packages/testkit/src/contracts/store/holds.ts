import type { Store } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import {
  A,
  B,
  createRig,
  type Held,
  PATIENT,
  prompt,
  type Rig,
  type StoreSetup,
  said,
  seqs,
  type Worker,
} from "./rig.js";

const HOUR_MS = 3_600_000;

export function describeHolds(setup: StoreSetup): void {
  async function holding(): Promise<{ rig: Rig; store: Store; worker: Worker; hold: Held }> {
    const rig = await createRig(setup);
    const store = await rig.start();
    const worker = rig.work(store);
    await store.record(A, "1", prompt("one"));
    return { rig, store, worker, hold: await worker.next() };
  }

  test("gives the holder the journal, and each later entry once", async () => {
    const { store, hold } = await holding();
    expect(hold).toMatchObject({ conversation: A, entries: [{ ...prompt("one"), seq: 1 }] });
    expect(hold.machine).toMatch(/./);
    expect(await hold.append([said("two")])).toEqual([{ ...said("two"), seq: 2 }]);
    await store.record(A, "3", prompt("three"));
    expect(await hold.append([said("four"), said("five")])).toEqual(
      await store.read(A, { after: 2 }),
    );
    expect(await hold.append([])).toEqual([]);
    await store.record(A, "6", prompt("six"));
    expect(seqs(await hold.append([]))).toEqual([6]);
    const both = await Promise.all([hold.append([said("seven")]), hold.append([said("eight")])]);
    expect(both.map(seqs)).toEqual([[7], [8]]);
  });

  test("appends all or nothing, and the hold stands", async () => {
    const { store, hold } = await holding();
    const unreadable = { ...said("bad"), at: Number.NaN };
    await expect(hold.append([said("good"), unreadable], { seq: 1, state: "x" })).rejects.toThrow();
    expect(hold.lost.aborted).toBe(false);
    expect(await store.load(A)).toEqual({ entries: hold.entries });
    expect(seqs(await hold.append([said("good")]))).toEqual([2]);
  });

  test("loads from the checkpoint of an append or a release", async () => {
    const { store, worker, hold } = await holding();
    const first = { seq: 1, state: `{"text":"é🙂\\u0000'"}` };
    await hold.append([said("two")], first);
    expect(await store.load(A)).toEqual({
      checkpoint: first,
      entries: [{ ...said("two"), seq: 2 }],
    });
    const second = { seq: 2, state: "" };
    hold.release({ checkpoint: second });
    await store.record(A, "3", prompt("three"));
    expect(await worker.next()).toMatchObject({ checkpoint: second, entries: [{ seq: 3 }] });
  });

  test("has one holder a conversation, and conversations side by side", async () => {
    const { rig, store, worker, hold } = await holding();
    await store.record(A, "2", prompt("two"));
    await store.record(B, "1", prompt("other"));
    expect((await worker.next()).conversation).toBe(B);
    await rig.settle(store, worker);
    hold.release({ wakeAt: Date.now() + HOUR_MS });
    const again = await worker.next();
    expect([again.conversation, seqs(again.entries)]).toEqual([A, [1, 2]]);
  });

  test("leaves a released conversation alone until something new is recorded", async () => {
    const { rig, store, worker, hold } = await holding();
    await store.record(A, "2", prompt("two"));
    await hold.append([]);
    hold.release();
    await store.record(A, "2", prompt("redelivered"));
    await rig.settle(store, worker);
    await expect(hold.append([said("late")])).rejects.toThrow();
    await store.record(A, "3", prompt("three"));
    expect(seqs((await worker.next()).entries)).toEqual([1, 2, 3]);
  });

  test("wakes a conversation at its time, and not before", async () => {
    const { store, worker, hold } = await holding();
    await store.record(B, "1", prompt("other"));
    (await worker.next()).release({ wakeAt: Date.now() + 24 * 365 * HOUR_MS });
    const wakeAt = Date.now() + 300;
    hold.release({ wakeAt });
    const woken = await worker.next();
    expect(woken.conversation).toBe(A);
    expect(Date.now()).toBeGreaterThanOrEqual(wakeAt);
    woken.release({ wakeAt: 1 });
    expect((await worker.next()).conversation).toBe(A);
  });

  test("wakes a sleeper for a record, and then goes by the new release alone", async () => {
    const { rig, store, worker, hold } = await holding();
    const wakeAt = Date.now() + 1000;
    hold.release({ wakeAt: wakeAt + HOUR_MS });
    await rig.settle(store, worker);
    await store.record(A, "2", prompt("two"));
    (await worker.next()).release({ wakeAt });
    await store.record(A, "3", prompt("three"));
    const last = await worker.next();
    await last.append([]);
    last.release();
    await store.record(B, "1", prompt("other"));
    (await worker.next()).release({ wakeAt: wakeAt + 50 });
    expect((await worker.next()).conversation).toBe(B);
    await rig.settle(store, worker);
  });

  test("tells the holder of records from any store, also from before it listened", async () => {
    const { rig, store, hold } = await holding();
    await store.record(A, "2", prompt("two"));
    const listener = vi.fn();
    hold.onRecorded(listener);
    for (const [seq, recorder] of [[2], [3, store], [4, rig.open("two")]] as const) {
      await recorder?.record(A, `${seq}`, prompt("more"));
      await vi.waitUntil(() => listener.mock.calls.length > 0, PATIENT);
      expect(seqs(await hold.append([]))).toEqual([seq]);
      listener.mockClear();
    }
    await hold.append([said("its own")]);
    await store.record(B, "1", prompt("other"));
    await hold.append([]);
    expect(listener).not.toHaveBeenCalled();
  });

  test("replaces a holder that rejects, and reports it", async () => {
    const { rig, worker, hold } = await holding();
    await hold.append([said("two")]);
    hold.fail(new Error("broken"));
    expect(seqs((await worker.next()).entries)).toEqual([1, 2]);
    await expect(hold.append([said("late")])).rejects.toThrow();
    expect(rig.reports).toMatchObject([{ event: "holder-failed", conversation: A }]);
  });
}
