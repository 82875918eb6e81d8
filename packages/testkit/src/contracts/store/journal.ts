import type { Range } from "@turnkeeper/core";
import { expect, test } from "vitest";
import { A, B, CHANNEL, createRig, prompt, type StoreSetup, said, seqs } from "./rig.js";

const AWKWARD = "nul \0 half \ud83d quote ' \" \\ \\u0000 $1 %_ 🙂\r\n";

export function describeJournal(setup: StoreSetup): void {
  test("numbers each conversation from 1, without start, and keeps it through a reopen", async () => {
    const rig = await createRig(setup);
    const store = rig.open();
    await store.record(A, "1", prompt("one"));
    await store.record(B, "1", prompt("other"));
    await store.record(A, "2", said("two"));
    await store.close();
    const reopened = rig.open();
    const entries = [
      { ...prompt("one"), seq: 1 },
      { ...said("two"), seq: 2 },
    ];
    expect(await reopened.read(A)).toEqual(entries);
    expect(await reopened.load(A)).toEqual({ entries });
    expect(seqs(await reopened.read(B))).toEqual([1]);
    await expect(store.read(A)).rejects.toThrow(/closed/);
    await expect(store.record(A, "3", prompt("late"))).rejects.toThrow(/closed/);
  });

  test("takes a key once, also from two stores at the same moment", async () => {
    const rig = await createRig(setup);
    const stores = [rig.open(), rig.open()];
    const results = await Promise.all(
      ["1", "2", "3", "4"].flatMap((key) => stores.map((each) => each.record(A, key, prompt(key)))),
    );
    expect(results.filter(Boolean)).toHaveLength(4);
    expect(await rig.open().record(A, "1", prompt("again"))).toBe(false);
    expect(seqs(await rig.open().read(A))).toEqual([1, 2, 3, 4]);
  });

  test("keeps any text and any key as it is", async () => {
    const store = (await createRig(setup)).open();
    const long = Array.from({ length: 20_000 }, (_, index) => index.toString(36)).join(" ");
    for (const key of [AWKWARD, "nul \0 other", "\ud83d", "\ud83e", "", long]) {
      expect(await store.record(A, key, said(key))).toBe(true);
      expect(await store.record(A, key, said(key))).toBe(false);
      expect(await store.read(A, { newestFirst: true, limit: 1 })).toMatchObject([said(key)]);
    }
  });

  test("refuses what it could not read back, and takes the writes beside it", async () => {
    const store = (await createRig(setup)).open();
    const results = await Promise.allSettled([
      store.record(A, "1", { ...prompt("bad"), at: Number.NaN }),
      store.record("not an id", "1", prompt("bad")),
      store.record(B, "1", prompt("good")),
    ]);
    expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled"]);
    expect(await store.list({ limit: 9 })).toEqual([B]);
    expect(await store.record(A, "1", prompt("good"))).toBe(true);
  });

  test("reads by range, type, order and limit", async () => {
    const store = (await createRig(setup)).open();
    await store.record(B, "1", said("other"));
    for (let seq = 1; seq <= 9; seq++) {
      const post = { type: "post", at: 1, id: "p", text: "" } as const;
      await store.record(A, `${seq}`, [post, prompt("p"), said("s")][seq % 3] ?? post);
    }
    const cases: [Range, number[]][] = [
      [{ after: 3, before: 7 }, [4, 5, 6]],
      [{ after: -5, before: Number.POSITIVE_INFINITY, limit: 2 }, [1, 2]],
      [{ before: Number.MAX_SAFE_INTEGER, limit: 2, newestFirst: true }, [9, 8]],
      [{ after: 7, limit: Number.POSITIVE_INFINITY }, [8, 9]],
      [{ types: ["said"] }, [2, 5, 8]],
      [{ types: ["said", "prompt", "said"], limit: 3 }, [1, 2, 4]],
      [{ types: ["prompt", "said"], before: 8, after: 1, newestFirst: true }, [7, 5, 4, 2]],
      [{ types: ["post", "said", "nudged"], limit: 3, newestFirst: true }, [9, 8, 6]],
      [{ types: [] }, []],
      [{ limit: 0 }, []],
      [{ after: 9 }, []],
    ];
    for (const [range, expected] of cases) {
      expect(seqs(await store.read(A, range)), JSON.stringify(range)).toEqual(expected);
    }
  });

  test("finds an unknown conversation empty, and does not create it", async () => {
    const store = (await createRig(setup)).open();
    expect(await store.read(A)).toEqual([]);
    expect(await store.load(A)).toEqual({ entries: [] });
    expect(await store.search(A, { terms: ["a"], after: 0, before: 9, limit: 9 })).toEqual([]);
    await store.forget(A);
    expect(await store.list({ limit: 9 })).toEqual([]);
  });

  test("lists conversations in byte order, a page at a time", async () => {
    const store = (await createRig(setup)).open();
    const ids = ["-1", "10", "9", "B", "_", "a", "a:1", "ab"].map((chat) => `${CHANNEL}:${chat}`);
    for (const id of ids.toReversed()) await store.record(id, "1", prompt("hi"));
    expect(await store.list({ limit: 5 })).toEqual(ids.slice(0, 5));
    expect(await store.list({ after: ids[4], limit: 5 })).toEqual(ids.slice(5));
  });

  test("keeps each channel's notes, and lists them by a literal prefix", async () => {
    const rig = await createRig(setup);
    const notes = rig.open().notes(CHANNEL);
    for (const key of ["a%1", "a%🙂", "a%", "ab", "A%2"]) await notes.set(key, "old");
    await notes.set("a%1", "new '🙂");
    await rig.open().notes("discord:1").set("a%9", "foreign");
    const reopened = rig.open().notes(CHANNEL);
    expect(Object.fromEntries(await reopened.list("a%"))).toEqual({
      "a%": "old",
      "a%1": "new '🙂",
      "a%🙂": "old",
    });
    expect((await reopened.list("")).size).toBe(5);
  });
}
