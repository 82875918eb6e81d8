import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { describeStore } from "@turnkeeper/testkit/contracts";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { findPgBouncer, startPgBouncer } from "../../testkit/src/postgres/pgbouncer.js";
import { sharesConnections } from "./cluster/link.js";
import { openDatabase } from "./database/database.js";
import { postgres } from "./index.js";

const withPgBouncer = findPgBouncer() || process.env.TURNKEEPER_REQUIRE_POSTGRES === "1";

describe.runIf(postgresForTests("the PostgreSQL store's contract tests"))("PostgreSQL", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let schemas = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.close());

  const fixture = (url) => {
    const schema = `contract_${++schemas}`;
    return { open: (machine) => postgres(url, { machine, schema }), manyWorkers: true };
  };

  describeStore("postgres", () => fixture(server.url));

  describe.runIf(withPgBouncer)("behind PgBouncer", () => {
    let pooler: Awaited<ReturnType<typeof startPgBouncer>>;
    beforeAll(async () => {
      pooler = await startPgBouncer(server.url, "transaction");
    });
    afterAll(() => pooler.close());

    describeStore("transaction mode", () => fixture(pooler.url));

    test.each(["session", "transaction"])("an idle pool's %s mode is recognised", async (mode) => {
      const idle = await startPgBouncer(server.url, mode);
      onTestFinished(idle.close);
      const db = openDatabase(idle.url, "unused", 2, new AbortController().signal);
      onTestFinished(db.close);
      expect(await sharesConnections(db)).toBe(mode === "transaction");
    });

    test("in session mode, work is handed out", async () => {
      const sessions = await startPgBouncer(server.url, "session");
      onTestFinished(sessions.close);
      const store = fixture(sessions.url).open("one");
      onTestFinished(store.close);
      await store.start({ report() {}, async onForgotten() {} });
      const holder = vi.fn(async () => ({}));
      store.work("telegram:1", holder, new AbortController().signal);
      await store.record("telegram:1:a", "1", { type: "said", at: 1, reply: 1, text: "hi" });
      await vi.waitFor(() => expect(holder).toHaveBeenCalledOnce(), { timeout: 60_000 });
    });
  });
});
