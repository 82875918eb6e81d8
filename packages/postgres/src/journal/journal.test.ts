import { postgresForTests } from "@turnkeeper/testkit";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { A, admin, CHANNEL, open, said, schema, useServer } from "../../test/support.js";

describe.runIf(postgresForTests("journals on PostgreSQL"))("on a server", () => {
  useServer();

  test("a read by type passes over no other entries, whatever the statistics say", async () => {
    const store = open();
    await store.record(A, "1", said("hi"));
    await admin.query(
      `INSERT INTO ${schema}.entries SELECT conversation, n, type, body
       FROM ${schema}.entries, generate_series(2, 5000) n; ANALYZE ${schema}.entries`,
    );
    const query = vi.spyOn(pg.Pool.prototype, "query");
    onTestFinished(() => query.mockRestore());
    for (const newestFirst of [false, true]) {
      const range = { types: ["said", "message"], after: 9, before: 4000, limit: 1, newestFirst };
      expect(await store.read(A, range)).toMatchObject([{ seq: newestFirst ? 3999 : 10 }]);
      const [sql, values] = query.mock.lastCall;
      const plan = JSON.stringify((await admin.query(`EXPLAIN ANALYZE ${sql}`, values)).rows);
      expect(plan).toContain("on entries");
      expect(plan).not.toMatch(/Rows Removed|actual [^)]* rows=\d\d/);
    }
  });

  test("an entry is not recorded if its job cannot be sent", async () => {
    const store = open();
    await store.record(`${CHANNEL}:b`, "1", said("hi"));
    await admin.query(`ALTER TABLE ${schema}.jobs ADD CHECK (false) NOT VALID`);
    await expect(store.record(A, "1", said("hi"))).rejects.toThrow(/check constraint/);
    expect(await store.read(A)).toEqual([]);
  });

  test("a full disk is a permanent fault of a file, and no damage", async () => {
    const store = open();
    await store.read(A);
    await admin.query(
      `CREATE FUNCTION ${schema}.refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
       CREATE TRIGGER refuse BEFORE INSERT ON ${schema}.files EXECUTE FUNCTION ${schema}.refuse()`,
    );
    await expect(store.files(A).put("1", Buffer.from("x"))).rejects.toMatchObject({
      kind: "permanent",
    });
    expect(store.health()).toBeUndefined();
  });
});
