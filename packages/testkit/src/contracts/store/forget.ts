import { expect, test, vi } from "vitest";
import { A, aborted, B, createRig, PATIENT, prompt, type StoreSetup, said, seqs } from "./rig.js";

const query = { terms: ["secret"], after: 0, before: 99, limit: 9 };

export function describeForget(setup: StoreSetup): void {
  test("leaves one entry, keeps the keys and the count, and spares other conversations", async () => {
    const store = (await createRig(setup)).open();
    await store.record(A, "1", said("secret"));
    await store.record(A, "2", said("secret"));
    await store.record(B, "1", said("secret"));
    await store.forget(A);
    expect(await store.read(A)).toEqual([{ type: "forgotten", at: expect.any(Number), seq: 3 }]);
    expect(await store.search(A, { ...query, limit: 1 })).toEqual([]);
    expect(await store.record(A, "1", said("secret"))).toBe(false);
    await store.record(A, "3", said("secret"));
    expect(seqs(await store.search(A, query))).toEqual([4]);
    expect(seqs(await store.search(B, query))).toEqual([1]);
    await store.forget(A);
    expect(seqs(await store.read(A))).toEqual([5]);
  });

  test.each(["the holder's store", "another store"])("from %s ends the hold", async (from) => {
    const rig = await createRig(setup);
    const events: string[] = [];
    const store = await rig.start("one", async (id) => void events.push(`erased ${id}`));
    const worker = rig.work(store);
    await store.record(A, "1", prompt("secret"));
    const hold = await worker.next();
    await hold.append([said("secret")], { seq: 1, state: "secret" });
    const forgetting = (from === "another store" ? rig.open("two") : store).forget(A);
    await aborted(hold.lost);
    await expect(hold.append([said("secret")])).rejects.toThrow();
    await expect(hold.append([])).rejects.toThrow();
    await store.read(A);
    events.push("holder ended");
    hold.release({ checkpoint: { seq: 2, state: "secret" }, wakeAt: 1 });
    await forgetting;
    expect(events).toEqual(["holder ended", `erased ${A}`]);
    await rig.settle(store, worker);
    await store.record(A, "2", prompt("anew"));
    const next = await worker.next();
    expect([next.checkpoint, seqs(next.entries)]).toEqual([undefined, [3, 4]]);
  });

  test("reaches every running machine, and one that was down at its next start", async () => {
    const rig = await createRig(setup);
    const erase = { one: vi.fn(async () => {}), two: vi.fn(async () => {}) };
    await (await rig.start("one")).close();
    if (rig.manyWorkers) await rig.start("two", erase.two);
    const command = rig.open("three");
    await command.record(A, "1", said("secret"));
    await command.forget(A);
    if (rig.manyWorkers) expect(erase.two.mock.calls).toEqual([[A]]);
    await rig.start("one", erase.one);
    await vi.waitFor(() => expect(erase.one.mock.calls).toEqual([[A]]), PATIENT);
  });

  test("calls onForgotten again until it succeeds, and then no more", async () => {
    const rig = await createRig(setup);
    const erase = vi.fn(async () => {}).mockRejectedValueOnce(new Error("file in use"));
    const store = await rig.start("one", erase);
    await store.record(A, "1", said("secret"));
    await store.forget(A);
    expect(erase).toHaveBeenCalledTimes(2);
    expect(rig.reports).toMatchObject([{ event: "forget-failed", conversation: A }]);
    await store.close();
    const restarted = await rig.start("one", erase);
    await rig.settle(restarted, rig.work(restarted));
    expect(erase).toHaveBeenCalledTimes(2);
  });

  test("gives up waiting for a machine, and holds new work back until it has erased", async () => {
    const rig = await createRig(setup);
    const finish = new AbortController();
    const store = await rig.start("one", () => aborted(finish.signal));
    await store.record(A, "1", said("secret"));
    await store.forget(A);
    const worker = rig.work(store);
    await store.record(A, "2", prompt("anew"));
    await rig.settle(store, worker);
    finish.abort();
    expect(seqs((await worker.next()).entries)).toEqual([2, 3]);
  });
}
