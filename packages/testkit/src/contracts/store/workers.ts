import type { Hold, Release } from "@turnkeeper/core";
import { expect, test, vi } from "vitest";
import { createWatch } from "../../watch.js";
import {
  A,
  aborted,
  B,
  CHANNEL,
  createRig,
  PATIENT,
  prompt,
  type StoreSetup,
  said,
  seqs,
} from "./rig.js";

export function describeWorkers(setup: StoreSetup): void {
  test("admits a second worker only where that is safe", async () => {
    const rig = await createRig(setup);
    const first = await rig.start();
    if (rig.manyWorkers) await expect(rig.start("two")).resolves.toBeDefined();
    else await expect(rig.start("two")).rejects.toThrow(/already running/);
    await first.close();
    await expect(rig.start("three")).resolves.toBeDefined();
  });

  test("hands out only its channel's work, from before it began and from other stores", async () => {
    const rig = await createRig(setup);
    const other = rig.open("two");
    await other.record(`${CHANNEL}0:a`, "1", prompt("another bot's"));
    await other.record(`${A}:7`, "1", prompt("early"));
    const store = await rig.start();
    const worker = rig.work(store);
    expect((await worker.next()).conversation).toBe(`${A}:7`);
    await rig.settle(other, worker);
    expect((await rig.work(store, `${CHANNEL}0`).next()).conversation).toBe(`${CHANNEL}0:a`);
  });

  test("after stop, hands out nothing and waits for the last holder", async () => {
    const rig = await createRig(setup);
    const store = await rig.start();
    const worker = rig.work(store);
    await store.record(A, "1", prompt("one"));
    const hold = await worker.next();
    const stopped = vi.fn();
    const stopping = worker.stop().then(stopped);
    await store.record(B, "1", prompt("other"));
    expect(seqs(await hold.append([said("two")]))).toEqual([2]);
    expect(stopped).not.toHaveBeenCalled();
    hold.release({ checkpoint: { seq: 2, state: "done" } });
    await stopping;
    expect(worker.holds).toHaveLength(1);
    expect((await store.load(A)).checkpoint).toEqual({ seq: 2, state: "done" });
    expect((await rig.work(store).next()).conversation).toBe(B);
  });

  test("gives a closed store's holds and sleepers to its successor", async () => {
    const rig = await createRig(setup);
    const store = await rig.start();
    const worker = rig.work(store);
    await store.record(B, "1", prompt("sleeper"));
    const wakeAt = Date.now() + 500;
    (await worker.next()).release({ wakeAt });
    await store.record(A, "1", prompt("one"));
    let hold = await worker.next();
    while (hold.conversation !== A) hold = await worker.next();
    await hold.append([said("two")]);
    await store.close();
    expect(hold.lost.aborted).toBe(true);
    await expect(hold.append([said("late")])).rejects.toThrow();
    hold.release();
    const successor = rig.work(await rig.start("two"));
    const holds = [await successor.next(), await successor.next()];
    expect(Date.now()).toBeGreaterThanOrEqual(wakeAt);
    const journals = holds.map(({ conversation, entries }) => [conversation, seqs(entries)]);
    expect(Object.fromEntries(journals)).toEqual({ [A]: [1, 2], [B]: [1] });
  });

  test("answers each of many records once and in order, with no two holders at a time", async () => {
    const rig = await createRig(setup);
    const first = await rig.start();
    const second = rig.manyWorkers ? await rig.start("two") : rig.open("two");
    const held = new Set<string>();
    const watch = createWatch();
    let overlaps = 0;
    let answered = 0;
    async function holder(hold: Hold): Promise<Release> {
      if (held.has(hold.conversation)) overlaps += 1;
      held.add(hold.conversation);
      let seq = hold.checkpoint?.seq ?? 0;
      for (let unseen = hold.entries; unseen.length > 0; ) {
        seq = unseen.at(-1)?.seq ?? seq;
        const answers = unseen.flatMap((each) =>
          each.type === "prompt" ? [said(String(each.text))] : [],
        );
        if (answers.length === 0) break;
        unseen = await hold.append(answers);
        answered += answers.length;
      }
      held.delete(hold.conversation);
      watch.changed();
      return { checkpoint: { seq, state: "" } };
    }
    const stop = new AbortController();
    const workers = rig.manyWorkers ? [first, second] : [first];
    const working = workers.map((store) => store.work(CHANNEL, holder, stop.signal));
    const ids = Array.from({ length: 12 }, (_, index) => `${CHANNEL}:${index}`);
    const texts = Array.from({ length: 20 }, (_, index) => `${index}`);
    await Promise.all(
      ids.map(async (id) => {
        for (const text of texts) await (+text % 3 ? first : second).record(id, text, prompt(text));
      }),
    );
    await watch.until(() => answered >= ids.length * texts.length);
    stop.abort();
    await Promise.all(working);
    expect(overlaps).toBe(0);
    for (const id of ids) {
      expect(await first.read(id, { types: ["said"] })).toMatchObject(texts.map(said));
    }
  });

  test("leads on one machine at a time, and resolves once the task has ended", async () => {
    const rig = await createRig(setup);
    const first = await rig.start();
    const events: string[] = [];
    const watch = createWatch();
    const task =
      (name: string) =>
      async (signal: AbortSignal): Promise<void> => {
        events.push(`${name} leads`);
        watch.changed();
        await aborted(signal);
        await first.list({ limit: 1 });
        events.push(`${name} ends`);
      };
    const [stopFirst, stopNext] = [new AbortController(), new AbortController()];
    const leading = first.lead(CHANNEL)(task("first"), stopFirst.signal);
    await watch.until(() => events.length > 0);
    const rival = rig.manyWorkers ? await rig.start("two") : undefined;
    const standing = rival?.lead(CHANNEL)(task("next"), stopNext.signal);
    await rig.settle(first, rig.work(first));
    stopFirst.abort();
    await leading;
    expect(events.slice(0, 2)).toEqual(["first leads", "first ends"]);
    const succeeding = standing ?? first.lead(CHANNEL)(task("next"), stopNext.signal);
    await watch.until(() => events.length > 2);
    stopNext.abort();
    await succeeding;
    expect(events.slice(2)).toEqual(["next leads", "next ends"]);
  });

  test("starts a leader's task again if it rejects, and ends it on close", async () => {
    const rig = await createRig(setup);
    const store = await rig.start();
    const task = vi.fn(aborted).mockRejectedValueOnce(new Error("broken"));
    const leading = store.lead(CHANNEL)(task, new AbortController().signal);
    await vi.waitUntil(() => task.mock.calls.length === 2, PATIENT);
    expect(rig.reports).toMatchObject([{ event: "lead-failed" }]);
    await store.close();
    await leading;
  });
}
