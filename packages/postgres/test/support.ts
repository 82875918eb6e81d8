import { inspect } from "node:util";
import type { Hold, Release } from "@turnkeeper/core";
import { type ScratchPostgres, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, vi } from "vitest";
import { quiet } from "../../sqlite/test/support.js";
import { type PostgresOptions, type PostgresStore, postgres } from "../src/index.js";

export { A, quiet, said } from "../../sqlite/test/support.js";

export const CHANNEL = "telegram:1";

type Held = Hold & { release(release: Release): void };

export const until = <T>(check: () => T): Promise<T> =>
  vi.waitFor(check, { timeout: 60_000, interval: 5 });

export const count = (holds: Held[], length: number): Promise<void> =>
  until(() => expect(holds).toHaveLength(length));

/** Which machine has each conversation. */
export const placed = (holds: Held[]): Record<string, string> =>
  Object.fromEntries(holds.map((each) => [each.conversation, each.machine]));

/** All that printing the rejection would show. */
export const failure = (result: Promise<unknown>): Promise<string> =>
  result.then(
    () => "no failure",
    (error) => inspect(error),
  );

// `useServer` sets these three.
export let server: ScratchPostgres;
export let admin: pg.Client;
export let schema = "";

/** Gives a suite a server, and each of its tests a schema. */
export function useServer(): void {
  let schemas = 0;
  beforeAll(async () => {
    server = await startPostgres();
    admin = new pg.Client(server.url);
    await admin.connect();
  });
  afterAll(async () => {
    await admin.end();
    await server.close();
  });
  beforeEach(() => {
    schema = `test_${++schemas}`;
  });
}

export function open(options: PostgresOptions = {}, url = server.url): PostgresStore {
  const store = postgres(url, { schema, ...options });
  onTestFinished(() => store.close());
  return store;
}

/** Starts a working node, which puts its holds into `holds` and keeps each until `release`. */
export async function node(
  machine: string,
  holds: Held[],
  options: PostgresOptions = {},
  url = server.url,
): Promise<{ store: PostgresStore; stop: AbortController; working: Promise<void> }> {
  const store = open({ machine, ...options }, url);
  await store.start(quiet);
  const stop = new AbortController();
  const holder = (hold: Hold): Promise<Release> =>
    new Promise((release) => holds.push({ ...hold, release }));
  const working = store.work(CHANNEL, holder, stop.signal);
  const listed = `SELECT FROM ${schema}.workers WHERE machine = $1 AND channels <> '{}'`;
  await until(async () => expect((await admin.query(listed, [machine])).rowCount).toBe(1));
  return { store, stop, working };
}
