import { randomBytes } from "node:crypto";
import type { Files } from "@turnkeeper/core";
import { expect, test } from "vitest";
import { A, B, createRig, type StoreSetup, said } from "./rig.js";

const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);
const ids = async (files: Files): Promise<string[]> =>
  (await files.list()).map(({ id }) => id).sort();

async function textOf(files: Files, id: string): Promise<string | undefined> {
  const data = await files.get(id);
  return data && new TextDecoder().decode(data);
}

export function describeFiles(setup: StoreSetup): void {
  test("gives another machine the same bytes, whatever their size", async ({ skip }) => {
    const rig = await createRig(setup);
    const here = rig.open().files?.(A) ?? skip();
    const there = rig.open("two").files?.(A) ?? skip();
    for (const size of [0, 1, 2 ** 20, 2 ** 21 + 7]) {
      const data = randomBytes(size);
      await here.put(`${size}`, data);
      const copy = await there.get(`${size}`);
      expect(copy && data.equals(copy), `${size} bytes`).toBe(true);
    }
    expect(await there.get("unknown")).toBeUndefined();
    for (const { at } of await there.list())
      expect(Math.abs(at - Date.now())).toBeLessThan(600_000);
  });

  test("keeps the first of an id until it is dropped, for one conversation", async ({ skip }) => {
    const store = (await createRig(setup)).open();
    const [a, b] = [store.files?.(A) ?? skip(), store.files?.(B) ?? skip()];
    await a.put("1", bytes("first"));
    await a.put("1", bytes("second"));
    await Promise.all([a.put("2", bytes("twice")), a.put("2", bytes("twice"))]);
    await b.put("1", bytes("other"));
    expect([await textOf(a, "1"), await textOf(a, "2")]).toEqual(["first", "twice"]);
    expect(await ids(a)).toEqual(["1", "2"]);
    await a.drop(["1", "unknown"]);
    expect([await ids(a), await textOf(a, "1"), await textOf(b, "1")]).toEqual([
      ["2"],
      undefined,
      "other",
    ]);
  });

  test("loses them to a forget, with or without a journal", async ({ skip }) => {
    const store = (await createRig(setup)).open();
    const [a, b] = [store.files?.(A) ?? skip(), store.files?.(B) ?? skip()];
    await store.record(A, "1", said("hi"));
    for (const files of [a, b]) await files.put("1", bytes("secret"));
    await store.forget(A);
    expect([await ids(a), await ids(b)]).toEqual([[], ["1"]]);
    await store.forget(B);
    expect(await b.get("1")).toBeUndefined();
  });
}
