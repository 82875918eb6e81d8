import { readFileSync } from "node:fs";
import { postgresForTests } from "@turnkeeper/testkit";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  A,
  admin,
  CHANNEL,
  open,
  quiet,
  said,
  schema,
  server,
  until,
  useServer,
} from "../../test/support.js";

describe.runIf(postgresForTests("the PostgreSQL schema"))("on a server", () => {
  useServer();

  describe("the schema", () => {
    test("is made once when many nodes start at once", async () => {
      const stores = Array.from({ length: 8 }, (_, index) => open({ machine: `${index}` }));
      await Promise.all(stores.map((store) => store.start(quiet)));
      await Promise.all(stores.map((store, index) => store.record(A, `${index}`, said("hi"))));
      expect(await stores[0].read(A)).toHaveLength(8);
      const { rows } = await admin.query(`SELECT version FROM ${schema}.turnkeeper_version`);
      expect(rows).toEqual([{ version: 3 }]);
    });

    // Turnkeeper 0.1.0 wrote it, and was killed during `held`. Of pg-boss it keeps the jobs' rows.
    test("of version 1 keeps its waiting, held and sleeping work, once its nodes have stopped", async () => {
      const url = await server.createDatabase();
      const old = new pg.Client(url);
      await old.connect();
      onTestFinished(() => old.end());
      const dump = "../../../../apps/proof/fixtures/postgres-1-jobs/postgres.sql";
      await old.query(readFileSync(new URL(dump, import.meta.url), "utf8"));
      await old.query("UPDATE turnkeeper.workers SET seen_at = now() + interval '1 hour'");
      const store = open({ schema: "turnkeeper" }, url);
      await expect(store.start(quiet)).rejects.toThrow(/0.1 is running.*Stop every one/);

      await old.query("UPDATE turnkeeper.workers SET seen_at = now() - interval '11 seconds'");
      await store.start(quiet);
      const journals = {};
      const holder = async ({ conversation, entries }) => {
        journals[conversation.split(":")[2]] = entries.map(({ text }) => text);
        return {};
      };
      store.work(CHANNEL, holder, new AbortController().signal);
      const left = async () =>
        (await old.query("SELECT name, due_at::date::text AS due FROM turnkeeper.jobs")).rows;
      await old.query("SET timezone = 'UTC'");
      await until(async () =>
        expect(await left()).toEqual([{ name: `${CHANNEL}:sleeping`, due: "2036-01-01" }]),
      );
      expect(journals).toEqual({
        held: ["held", "half done"],
        waiting: ["waiting"],
        waking: ["waking"],
      });
    });

    test("is not made by asking whether it exists, and is refused if it is newer", async () => {
      expect([await open().exists(), await open().exists()]).toEqual([false, false]);
      await open().list({ limit: 1 });
      expect(await open().exists()).toBe(true);
      await admin.query(`UPDATE ${schema}.turnkeeper_version SET version = 99`);
      await expect(open().start(quiet)).rejects.toThrow(/version 99.*Upgrade Turnkeeper/);
    });

    test("is refused if something else uses it", async () => {
      await admin.query(`CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.entries ()`);
      await expect(open().read(A)).rejects.toThrow(/choose another `schema`/);
    });
  });
});
