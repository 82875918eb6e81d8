import { entryReferences, type KeyedEntry } from "@turnkeeper/core/adapter";
import { expect, test } from "vitest";
import { A, B, createRig, type StoreSetup, said, seqs } from "./rig.js";

/** The nth record is about reply n modulo 100, and has the nth `seq` if none is skipped. */
const records = (count: number): KeyedEntry[] =>
  Array.from({ length: count }, (_, index) => ({
    key: `${index + 1}`,
    entry: { ...said(`word${index + 1}`), reply: 9000 + ((index + 1) % 100) },
  }));

export function describeBatches(setup: StoreSetup): void {
  test("records a batch in order, takes each key once, and marks the work", async ({ skip }) => {
    const rig = await createRig(setup);
    const store = await rig.start();
    if (!store.recordAll) return skip();
    await store.record(A, "2", said("earlier"));
    expect(await store.recordAll(A, [...records(3), ...records(1)])).toBe(2);
    expect(await store.recordAll(A, records(3))).toBe(0);
    expect((await store.read(A)).map(({ text }) => text)).toEqual(["earlier", "word1", "word3"]);
    const query = { terms: ["word3"], after: 0, before: 9, limit: 1 };
    expect(seqs(await store.search(A, query))).toEqual([3]);
    await store.recordAll(B, records(1));
    const worker = rig.work(store);
    const held = [await worker.next(), await worker.next()];
    expect(held.map(({ conversation }) => conversation).sort()).toEqual([A, B]);
  });

  test("a read by reference misses no entry, old or new", async () => {
    const store = (await createRig(setup)).open();
    await Promise.all(records(300).map(({ key, entry }) => store.record(A, key, entry)));
    const wanted = (await store.read(A)).filter(({ reply }) => reply === 9090);
    const references = wanted.flatMap(entryReferences);
    const found = await store.read(A, { references, types: ["said"], newestFirst: true });
    expect(wanted).toHaveLength(3);
    expect(found.filter(({ reply }) => reply === 9090)).toEqual(wanted.toReversed());
  });
}
