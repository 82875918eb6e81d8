import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Hold, NewEntry, Store, StoreStart } from "@turnkeeper/core";
import { onTestFinished } from "vitest";
import { type SqliteStore, sqlite } from "../src/index.js";

export const A = "telegram:1:a";
export const said = (text: string): NewEntry => ({ type: "said", at: 1, reply: 1, text });
export const quiet: StoreStart = { report(): void {}, async onForgotten(): Promise<void> {} };

export function folder(): string {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-sqlite-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

/** Closes `resource` when the test ends. */
export function closing<T extends { close(): void | Promise<void> }>(resource: T): T {
  onTestFinished(() => resource.close());
  return resource;
}

export const open = (dir: string): SqliteStore => closing(sqlite(dir, { durable: false }));

/** The bytes of every file in `dir`, as one text to search. */
export const contents = (dir: string): string =>
  readdirSync(dir)
    .map((name) => readFileSync(join(dir, name), "latin1"))
    .join();

/** Starts `store`, and resolves to a hold on `A` that is kept until it is lost. */
export async function holdOn(store: Store): Promise<Hold> {
  await store.start(quiet);
  await store.record(A, "first", said("first"));
  return new Promise((resolve) => {
    void store.work(
      "telegram:1",
      (hold) =>
        new Promise((release) => {
          hold.lost.addEventListener("abort", () => release({}));
          resolve(hold);
        }),
      new AbortController().signal,
    );
  });
}

/** Records the words `zq<from>k` to `zq<to>k` in chats that take turns, so that SQLite moves rows. */
export async function talk(store: Store, chats: number, from: number, to: number): Promise<void> {
  let seed = from + 1;
  const random = (below: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  await Promise.all(
    Array.from({ length: to - from }, (_, index) => {
      const text = `zq${from + index}k `.repeat(1 + random(100));
      return store.record(`t:1:${random(chats)}`, `${from + index}`, said(text));
    }),
  );
}
