import type { Entry, Store } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { A, B, createRig, PATIENT, prompt, type StoreSetup, said, seqs } from "./rig.js";

const at = (seq: number, text: string): Entry => ({ ...said(text), seq });
const find = async (store: Store, term: string): Promise<number[]> =>
  seqs(await store.search(A, { terms: [term], after: 0, before: 999, limit: 9 }));

export function describeRewrite(setup: StoreSetup): void {
  // A store may index a journal only once it has grown.
  test.for([0, 300])("replaces and removes entries that have %i after them", async (more) => {
    const rig = await createRig(setup);
    const store = await rig.start();
    for (const key of ["1", "2", "3", "4"]) await store.record(A, key, said("secret"));
    const worker = rig.work(store);
    const hold = await worker.next();
    await hold.append(Array(more).fill(prompt("more")));
    hold.release({ checkpoint: { seq: 4, state: "secret" } });
    await rig.settle(store, worker);
    await store.record("other:1:a", "1", said("secret"));

    const change = {
      replace: [at(1, "plain"), { ...prompt(""), seq: 2 }, at(998, "x")],
      remove: [3, 999],
    };
    await store.rewrite(A, change);
    await store.rewrite(A, {
      ...change,
      replace: [...change.replace, at(3, "back")],
      remove: [],
    });
    await store.rewrite(B, change);
    const { checkpoint, entries } = await store.load(A);
    expect(checkpoint).toBeUndefined();
    expect(entries.slice(0, 3)).toEqual([...change.replace.slice(0, 2), at(4, "secret")]);
    expect(entries).toHaveLength(3 + more);
    expect(seqs(await store.read(A, { types: ["said"], limit: 2 }))).toEqual([1, 4]);
    expect(seqs(await store.read(A, { types: ["prompt"], limit: 1 }))).toEqual([2]);
    expect([await find(store, "secret"), await find(store, "plain")]).toEqual([[4], [1]]);
    expect(await store.read("other:1:a")).toEqual([at(1, "secret")]);
    await rig.settle(store, worker);
    expect(await store.record(A, "1", said("again"))).toBe(false);
    expect(await store.record(A, "3", said("again"))).toBe(true);
  });

  test("a purge keeps all that is left, and the hold", async ({ skip }) => {
    const rig = await createRig(setup);
    const store = await rig.start();
    if (!store.purge) return skip();
    for (const key of ["1", "2"]) await store.record(A, key, said(`word${key}`));
    const hold = await rig.work(store).next();
    await store.rewrite(A, { replace: [], remove: [1] });
    await store.finishErasure(A, 2);
    await store.purge();
    expect(seqs(await hold.append([said("on")]))).toEqual([3]);
    expect(await store.read(A)).toEqual([at(2, "word2"), at(3, "on")]);
    expect(await find(store, "word2")).toEqual([2]);
  });

  test("changes nothing if one entry is not valid", async () => {
    const store = (await createRig(setup)).open();
    for (const key of ["1", "2"]) await store.record(A, key, said("kept"));
    const replace = [at(1, "changed"), { type: "said", seq: 2 } as Entry];
    await expect(store.rewrite(A, { replace, remove: [] })).rejects.toThrow();
    expect(await store.read(A)).toEqual([at(1, "kept"), at(2, "kept")]);
  });

  test("lets a hold go on and seq count on, though the last entries go", async () => {
    const rig = await createRig(setup);
    const store = await rig.start();
    const worker = rig.work(store);
    await store.record(A, "1", said("secret"));
    const hold = await worker.next();
    for (const key of ["2", "3"]) await store.record(A, key, said("unseen"));
    await rig.open("two").rewrite(A, { replace: [], remove: [1, 3] });
    expect(seqs(await hold.append([]))).toEqual([2]);
    hold.release({ checkpoint: { seq: 2, state: "secret" } });
    await rig.settle(store, worker);
    await store.record(A, "4", said("next"));
    const next = await worker.next();
    expect([next.checkpoint, seqs(next.entries)]).toEqual([undefined, [2, 4]]);
    expect(seqs(await next.append([said("on")], { seq: 4, state: "clean" }))).toEqual([5]);
    expect((await store.load(A)).checkpoint).toEqual({ seq: 4, state: "clean" });
  });

  test("a holder can finish an erasure, which reaches every running machine", async () => {
    const rig = await createRig(setup);
    const erased = { one: vi.fn(async () => {}), two: vi.fn(async () => {}) };
    const forgotten = vi.fn(async () => {});
    erased.one.mockRejectedValueOnce(new Error("file in use"));
    const store = await rig.start("one", forgotten, erased.one);
    if (rig.manyWorkers) await rig.start("two", forgotten, erased.two);
    await store.record(A, "1", said("erase"));
    const hold = await rig.work(store).next();
    await store.finishErasure(A, 1);
    await vi.waitFor(
      () =>
        expect(erased.one.mock.calls).toEqual([
          [A, 1],
          [A, 1],
        ]),
      PATIENT,
    );
    if (rig.manyWorkers) expect(erased.two.mock.calls).toEqual([[A, 1]]);
    expect(seqs(await hold.append([said("done")]))).toEqual([2]);
    expect(forgotten).not.toHaveBeenCalled();
  });

  test("a machine that was down hears of each erasure before it gets the conversation", async () => {
    const rig = await createRig(setup);
    await (await rig.start("one")).close();
    const command = rig.open("two");
    for (const key of ["1", "2"]) await command.record(A, key, said("erase"));
    for (const seq of [1, 2, 2]) await command.finishErasure(A, seq);
    const erased: number[] = [];
    const store = await rig.start("one", undefined, async (_, seq) => {
      await command.read(A);
      erased.push(seq);
    });
    await rig.work(store).next();
    expect(erased.toSorted()).toEqual([1, 2]);
  });
}
