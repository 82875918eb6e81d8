import { type Search, type Store, searchTerms } from "@turnkeeper/core";
import { expect, test } from "vitest";
import { A, B, createRig, prompt, type StoreSetup, said, seqs } from "./rig.js";

const find = async (store: Store, text: string, query: Partial<Search> = {}): Promise<number[]> =>
  seqs(
    await store.search(A, {
      terms: searchTerms(text),
      after: 0,
      before: Number.MAX_SAFE_INTEGER,
      limit: 10,
      ...query,
    }),
  );

export function describeSearch(setup: StoreSetup): void {
  async function storeWith(texts: string[]): Promise<Store> {
    const rig = await createRig(setup);
    const store = await rig.start();
    const [first = "", ...rest] = texts;
    await store.record(A, "1", said(first));
    await (await rig.work(store).next()).append(rest.map(said));
    return store;
  }

  test("finds any term, with more and rarer terms first, and then the newest", async () => {
    const store = await storeWith(["red kite", "kite", "red door", "red barn", "blue sky"]);
    expect(await find(store, "red kite")).toEqual([1, 2, 4, 3]);
    expect(await find(store, "red kite", { limit: 2 })).toEqual([1, 2]);
    expect(await find(store, "red", { after: 1, before: 4 })).toEqual([3]);
    expect(await find(store, "green")).toEqual([]);
    expect(await find(store, "")).toEqual([]);
  });

  test("finds other forms of a word, small words, and other scripts", async () => {
    const store = await storeWith([
      "The dogs were running",
      "Café",
      "東京に行く",
      "नमस्ते мир",
      "42",
    ]);
    const queries = ["dog", "runs", "the", "CAFE", "東京", "नमस्ते", "Мир", "42"];
    const found = await Promise.all(queries.map((query) => find(store, query)));
    expect(found).toEqual([[1], [1], [1], [2], [3], [4], [4], [5]]);
  });

  test.each([
    ["tried", "We try again"],
    ["hoping", "I hope so"],
    ["Häusern", "Zwei Häuser"],
    ["собаку", "У нас собака"],
    ["canciones", "Una canción"],
    ["Lodz", "Jadę do Łodzi"],
    ["strasse", "In der Straße"],
    ["Việt", "tieng viet"],
    ["كتاب", "قرأت الكِتَاب"],
    ["photosyn", "About photosynthesis"],
    ["护照", "我的护照在抽屉里"],
    ["猫", "うちの猫は白い"],
    ["กุญแจ", "ฉันลืมกุญแจไว้ที่บ้าน"],
    ["សាលា", "ខ្ញុំទៅសាលារៀន"],
    ["heron", `${"and so on ".repeat(5000)}heron`],
  ])("finds %s in another form or place", async (query, text) => {
    const store = await storeWith([text, "Nothing of the kind"]);
    expect(await find(store, query)).toEqual([1]);
  });

  test("finds a word by its beginning among many that begin alike", async () => {
    const crowd = Array.from({ length: 400 }, (_, index) => `cona${index}`).join(" ");
    const store = await storeWith([crowd, "constellation"]);
    expect(await find(store, "const", { limit: 1 })).toEqual([2]);
  });

  test("finds the best match behind many newer, weaker ones", async () => {
    const filler = Array.from({ length: 600 }, (_, index) => (index % 2 ? "lunch" : "friday"));
    const store = await storeWith(["friday lunch", "lunch sushi", "sushi", ...filler]);
    expect(await find(store, "lunch friday", { limit: 1 })).toEqual([1]);
    expect(await find(store, "lunch sushi", { limit: 3 })).toEqual([2, 3, 603]);
  });

  test("sees only what was spoken, and only in this conversation", async () => {
    const store = await storeWith(["hello"]);
    const sender = { id: "7", name: "Ada" };
    const message = { id: "1", sender, text: "a secret", sentAt: 1, direct: true };
    await store.record(B, "1", said("secret"));
    await store.record(A, "2", prompt("secret"));
    await store.record(A, "3", { type: "message", at: 1, message, wants: "answer" });
    expect(await find(store, "secret")).toEqual([3]);
    expect(await find(store, "ada")).toEqual([3]);
  });

  test("never reads a term as query syntax", async () => {
    const store = await storeWith(["cats", "dogs", "near and not"]);
    const terms = ['"', "ca*", "-dogs'); --", "terms:", "(", "!", "&", "\\", "\0", "^", "{}", ""];
    expect(await find(store, "", { terms })).toEqual([2]);
    expect(await find(store, "", { terms: ["cats", "NOT", "dogs"] })).toEqual([3, 2, 1]);
  });
}
