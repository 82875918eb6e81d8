import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { Fault } from "@turnkeeper/core/adapter";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { postgres } from "./index.js";

const CHANNEL = "telegram:1";
const A = `${CHANNEL}:a`;
const said = (text) => ({ type: "said", at: 1, reply: 1, text });
const quiet = { report() {}, async onForgotten() {} };
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 5 });
const failure = async (result) =>
  inspect(
    await result.then(
      () => "no failure",
      (error) => error,
    ),
  );

test("bad options are explained, without the password", async () => {
  for (const url of ["mysql://me:hunter2@127.0.0.1/x", "postgres://me:hunter2#/@127.0.0.1/x"]) {
    const shown = await failure((async () => postgres(url))());
    expect(shown).toContain("postgres://user:password@host");
    expect(shown).not.toContain("hunter2");
  }
  expect(() => postgres("postgres://127.0.0.1/x", { schema: 'a"; DROP' })).toThrow(/lower-case/);
  expect(() => postgres("postgres://127.0.0.1/x", { maxHolds: 0 })).toThrow(/maxHolds/);
});

describe.runIf(postgresForTests("the PostgreSQL store's tests"))("on a server", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let admin: pg.Client;
  let schema = "";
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

  function open(options = {}, url = server.url) {
    const store = postgres(url, { schema, ...options });
    onTestFinished(() => store.close());
    return store;
  }

  /** A working node, which puts its holds into `holds` and keeps each until `release`. */
  async function node(machine, holds, options = {}, url = server.url) {
    const store = open({ machine, ...options }, url);
    await store.start(quiet);
    const stop = new AbortController();
    const holder = (hold) => new Promise((release) => holds.push({ ...hold, release }));
    const working = store.work(CHANNEL, holder, stop.signal);
    const listed = `SELECT FROM ${schema}.workers WHERE machine = $1 AND channels <> '{}'`;
    await until(async () => expect((await admin.query(listed, [machine])).rowCount).toBe(1));
    return { store, stop, working };
  }
  const count = (holds, length) => until(() => expect(holds).toHaveLength(length));
  const placed = (holds) =>
    Object.fromEntries(holds.map((each) => [each.conversation, each.machine]));

  describe("the schema", () => {
    test("is made once when many nodes start at once", async () => {
      const stores = Array.from({ length: 8 }, (_, index) => open({ machine: `${index}` }));
      await Promise.all(stores.map((store) => store.start(quiet)));
      await Promise.all(stores.map((store, index) => store.record(A, `${index}`, said("hi"))));
      expect(await stores[0].read(A)).toHaveLength(8);
      const { rows } = await admin.query(`SELECT version FROM ${schema}.turnkeeper_version`);
      expect(rows).toEqual([{ version: 2 }]);
    });

    // Turnkeeper 0.1.0 wrote it, and was killed during `held`. Of pg-boss it keeps the jobs' rows.
    test("of version 1 keeps its waiting, held and sleeping work, once its nodes have stopped", async () => {
      const url = await server.createDatabase();
      const old = new pg.Client(url);
      await old.connect();
      onTestFinished(() => old.end());
      const dump = "../../../apps/proof/fixtures/postgres-1-jobs/postgres.sql";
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

  test("a first connection gets one more try, and no more", async () => {
    let toCut = 0;
    const proxy = createServer((near) => {
      if (toCut-- > 0) return void near.destroy();
      const far = connect(Number(new URL(server.url).port), "127.0.0.1");
      near.on("error", () => far.destroy()).pipe(far);
      far.on("error", () => near.destroy()).pipe(near);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const url = Object.assign(new URL(server.url), { port: proxy.address().port }).href;
    toCut = 1;
    expect(await open({}, url).read(A)).toEqual([]);
    toCut = 2;
    expect(await failure(open({}, url).read(A))).toContain("Check that the server is running");
  });

  test("a wrong password or database is explained, without the password", async () => {
    const wrong = Object.assign(new URL(server.url), { password: "hunter%402" });
    const refused = await failure(open({}, wrong.href).start(quiet));
    expect(refused).toContain("Check the user and password");
    expect(refused).not.toContain("hunter");
    const { password } = new URL(server.url);
    const misplaced = Object.assign(new URL(server.url), { pathname: password });
    const missing = await failure(open({}, misplaced.href).read(A));
    expect(missing).toContain("Create that database");
    expect(missing).not.toContain(password);
  });

  describe("placement", () => {
    test("spreads conversations, keeps each on its node, and hands them over on stop", async () => {
      const holds = [];
      const [one] = [
        await node("one", holds),
        await node("two", holds),
        await node("three", holds),
      ];
      const ids = [1, 2, 3, 4, 5, 6].map((chat) => `${CHANNEL}:${chat}`);
      async function round(key, batches) {
        for (const batch of batches) {
          await Promise.all(batch.map((id) => one.store.record(id, key, said("hi"))));
        }
        await count(holds, ids.length);
        const done = holds.splice(0);
        for (const { release } of done) release({});
        const busy = `SELECT FROM ${schema}.jobs`;
        await until(async () => expect((await admin.query(busy)).rowCount).toBe(0));
        return placed(done);
      }
      // After a first round, every node has heard of the others.
      await round("1", [ids.map((id) => `${id}:0`)]);
      const first = await round(
        "1",
        ids.map((id) => [id]),
      );
      expect(Object.values(first).sort()).toEqual(["one", "one", "three", "three", "two", "two"]);
      expect(await round("2", [ids])).toEqual(first);
      one.stop.abort();
      await one.working;
      expect(new Set(Object.values(await round("3", [ids])))).toEqual(new Set(["two", "three"]));
    });

    test("holds no more than maxHolds, and leaves the rest to others", async () => {
      const holds = [];
      const { store } = await node("small", holds, { maxHolds: 2 });
      for (const chat of "abcde") await store.record(`${CHANNEL}:${chat}`, "1", said("hi"));
      await count(holds, 2);
      holds[0].release({});
      await count(holds, 3);
      await node("large", holds);
      await count(holds, 5);
      expect(holds.map(({ machine }) => machine).join()).toBe("small,small,small,large,large");
    });
  });

  describe("a permanent fault", () => {
    const B = `${CHANNEL}:b`;
    async function working(holder) {
      const store = open();
      const reports = [];
      await store.start({ ...quiet, report: (report) => reports.push(report) });
      store.work(CHANNEL, holder, new AbortController().signal);
      return { store, reports };
    }

    test.each([
      ["secret words", /Entry 1 of telegram:1:a is damaged.*backup/],
      ['{"v":1,"type":"said","text":"secret words"}', /is damaged/],
      ['{"v":999,"type":"said","text":"secret words"}', /format 999.*Upgrade/],
    ])("in the entry %s is reported once, and lasts until a forget", async (body, message) => {
      await open().record(A, "1", said("hi"));
      await admin.query(`UPDATE ${schema}.entries SET body = $1`, [body]);
      const holder = vi.fn(async () => ({}));
      const { store, reports } = await working(holder);
      await until(() => expect(store.health()).toMatch(message));
      await expect(store.read(A)).rejects.toMatchObject({ kind: "permanent" });
      expect(await failure(store.load(A))).not.toContain("secret");
      await store.record(B, "1", said("hi"));
      await until(() => expect(holder).toHaveBeenCalledOnce());
      expect(reports).toMatchObject([{ level: "error", event: "store-damaged", conversation: A }]);

      await store.forget(A);
      await store.record(A, "2", said("afresh"));
      await until(() => expect(holder).toHaveBeenCalledTimes(2));
      expect(store.health()).toBeUndefined();
    });

    test("of a holder leaves the conversation to other nodes", async () => {
      const handed = [];
      const { store } = await working(async ({ conversation }) => {
        handed.push(conversation);
        if (conversation === A) throw new Fault("permanent", "Upgrade.");
        return {};
      });
      await store.record(A, "1", said("hi"));
      await until(() => expect(store.health()).toBe(`${A}: Upgrade.`));
      await store.record(A, "2", said("again"));
      await store.record(B, "1", said("hi"));
      await until(() => expect(handed).toContain(B));
      const holds = [];
      await node("newer", holds);
      await count(holds, 1);
      expect([handed, holds[0].conversation]).toEqual([[A, B], A]);
    });
  });

  test("a call whose signal has aborted writes nothing, and keeps the hold", async () => {
    const holds = [];
    const { store } = await node("one", holds);
    await store.record(A, "1", said("hi"));
    await count(holds, 1);
    await expect(store.record(A, "2", said("late"), AbortSignal.abort())).rejects.toThrow();
    await expect(holds[0].append([said("late")], undefined, AbortSignal.abort())).rejects.toThrow();
    expect(await holds[0].append([said("in time")])).toMatchObject([{ seq: 2, text: "in time" }]);
  });

  test("an entry is not recorded if its job cannot be sent", async () => {
    const store = open();
    await store.record(`${CHANNEL}:b`, "1", said("hi"));
    await admin.query(`ALTER TABLE ${schema}.jobs ADD CHECK (false) NOT VALID`);
    await expect(store.record(A, "1", said("hi"))).rejects.toThrow(/check constraint/);
    expect(await store.read(A)).toEqual([]);
  });

  test("the fence refuses a holder that has not yet heard that it lost", async () => {
    const holds = [];
    const { store } = await node("one", holds);
    await store.record(A, "1", said("hi"));
    await count(holds, 1);
    await admin.query(`UPDATE ${schema}.jobs SET lease = gen_random_uuid()`);
    await expect(holds[0].append([said("late")])).rejects.toThrow(/has ended/);
    expect(await store.read(A)).toHaveLength(1);
  });

  describe("a broken connection", () => {
    /** A way to the server that loses the answer to the next statement that has `marker` in it. */
    async function lossy() {
      const { hostname, port } = new URL(server.url);
      const way = { marker: "", lost: 0, url: "" };
      const proxy = createServer((near) => {
        const far = connect(Number(port), hostname);
        let doomed = false;
        near.on("data", (data) => {
          if (way.marker && data.includes(way.marker)) [doomed, way.marker] = [true, ""];
          far.write(data);
        });
        far.on("data", (data) => {
          if (!doomed) near.write(data);
          else if (data.includes("Z\0\0\0\x05")) way.lost += Number(near.destroy().destroyed);
        });
        near.on("close", () => far.destroy()).on("error", () => {});
        far.on("close", () => near.destroy()).on("error", () => {});
      });
      await once(proxy.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void proxy.close());
      way.url = Object.assign(new URL(server.url), { port: proxy.address().port }).href;
      return way;
    }

    test("after a commit neither doubles nor hides the write", async () => {
      const way = await lossy();
      const holds = [];
      const { store } = await node("one", holds, {}, way.url);
      way.marker = "first words";
      expect(await store.record(A, "1", said("first words"))).toBe(true);
      await count(holds, 1);
      way.marker = "second words";
      expect(await holds[0].append([said("second words")])).toMatchObject([{ seq: 2 }]);
      expect(way.lost).toBe(2);
      expect(await store.read(A)).toMatchObject([said("first words"), said("second words")]);
    });

    test("for notifications is caught up on", async () => {
      const holds = [];
      const { store } = await node("one", holds);
      await store.record(A, "1", said("hi"));
      await count(holds, 1);
      const told = vi.fn();
      holds[0].onRecorded(told);
      await admin.query(
        `CREATE OR REPLACE FUNCTION ${schema}.tell(signal json) RETURNS void LANGUAGE sql AS '';
         SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'turnkeeper'`,
      );
      await store.record(A, "2", said("more"));
      await store.record(`${CHANNEL}:b`, "1", said("hi"));
      await until(() => expect(told).toHaveBeenCalled());
      await count(holds, 2);
      expect(holds[0].lost.aborted).toBe(false);
    });
  });

  describe("a copy from SQLite", () => {
    const [IDLE, SLEEPER, GONE] = ["idle", "sleeper", "gone"].map((chat) => `${CHANNEL}:${chat}`);

    /** `IDLE` is long and done, `SLEEPER` has a wake time, `GONE` is forgotten and `A` waits. */
    async function source() {
      const dir = mkdtempSync(join(tmpdir(), "turnkeeper-copy-"));
      const bot = sqlite(dir, { durable: false });
      const store = sqlite(dir);
      onTestFinished(() => store.close().then(() => rmSync(dir, { recursive: true })));
      for (let key = 0; key < 450; key++) await bot.record(IDLE, `${key}`, said(`word${key}`));
      for (const id of [SLEEPER, GONE]) await bot.record(id, "1", said("hi"));
      await bot.notes(CHANNEL).set("cursor", "7");
      await bot.start(quiet);
      const stop = new AbortController();
      const wakeAt = Date.now() + 3_600_000;
      const holder = async ({ conversation }) => {
        await Promise.resolve();
        stop.abort();
        return conversation === SLEEPER ? { wakeAt } : { checkpoint: { seq: 1, state: "fold" } };
      };
      await bot.work(CHANNEL, holder, stop.signal);
      await bot.close();
      await store.forget(GONE);
      await store.record(A, "1", said("waiting"));
      return { store, wakeAt };
    }

    test("brings entries, keys, notes, work, wake times and unerased files", async () => {
      const { store, wakeAt } = await source();
      const target = open({ machine: "one" });
      await target.record("turnkeeper:usage:today", "1", said("has no job"));
      expect(await target.restore(store.dump())).toEqual({
        copied: 4,
        unchanged: 0,
        conflicts: [],
      });
      for (const id of [IDLE, SLEEPER, GONE, A]) {
        expect(await target.read(id)).toEqual(await store.read(id));
        expect(await target.load(id)).toEqual(await store.load(id));
        expect(await target.record(id, id === IDLE ? "449" : "1", said("again"))).toBe(false);
      }
      const query = { terms: ["word300"], after: 0, before: 999, limit: 9 };
      expect(await target.search(IDLE, query)).toMatchObject([{ seq: 301 }]);
      expect(await target.notes(CHANNEL).list("")).toEqual(new Map([["cursor", "7"]]));
      const { rows } = await admin.query(
        `SELECT name AS id, due_at >= $1 AS later FROM ${schema}.jobs ORDER BY 1`,
        [new Date(wakeAt)],
      );
      expect(rows).toEqual([
        { id: A, later: false },
        { id: SLEEPER, later: true },
      ]);
      const onForgotten = vi.fn(async () => {});
      await target.start({ ...quiet, onForgotten });
      await until(() => expect(onForgotten.mock.calls).toEqual([[GONE]]));
      const holds = [];
      await node("two", holds);
      await until(() => expect(placed(holds)).toEqual({ [A]: "two" }));
    });

    test("brings files, the gaps of a rewrite, and unfinished erasures", async () => {
      const { store } = await source();
      await store.files(A).put("chart", Buffer.from("bytes"));
      await store.rewrite(IDLE, { replace: [], remove: [1, 300, 450] });
      await store.finishErasure(IDLE, 449);
      const target = open({ machine: "one" });
      await target.restore(store.dump());
      expect(await target.files(A).get("chart")).toEqual(Buffer.from("bytes"));
      expect(await target.files(A).list()).toEqual(await store.files(A).list());
      expect(await target.read(IDLE)).toEqual(await store.read(IDLE));
      await target.rewrite(IDLE, { replace: [], remove: [2] });
      expect(await target.record(IDLE, "1", said("its key went with it"))).toBe(true);
      expect(await target.read(IDLE, { after: 449 })).toMatchObject([{ seq: 451 }]);
      const onErased = vi.fn(async () => {});
      await target.start({ ...quiet, onErased });
      await until(() => expect(onErased.mock.calls).toEqual([[IDLE, 449]]));
    });

    test("can be repeated after an interruption, or after either side has grown", async () => {
      const { store } = await source();
      const target = open();
      async function* interrupted() {
        for await (const row of store.dump()) {
          if (row.kind === "keys") throw new Error("interrupted");
          yield row;
        }
      }
      await expect(target.restore(interrupted())).rejects.toThrow("interrupted");
      expect(await target.list({ limit: 9 })).toEqual([]);
      expect(await target.restore(store.dump())).toMatchObject({ copied: 4 });
      await store.record(IDLE, "later", said("on SQLite"));
      await target.record(A, "later", said("on PostgreSQL"));
      await target.notes(CHANNEL).set("cursor", "8");
      expect(await target.restore(store.dump())).toEqual({
        copied: 1,
        unchanged: 3,
        conflicts: [],
      });
      expect(await target.read(IDLE)).toEqual(await store.read(IDLE));
      expect(await target.read(A)).toHaveLength(2);
      expect((await target.notes(CHANNEL).list("")).get("cursor")).toBe("8");
    });

    test("never overwrites a different conversation, or revives a forgotten one", async () => {
      const { store } = await source();
      const target = open();
      await target.record(IDLE, "x", said("different"));
      expect(await target.restore(store.dump())).toMatchObject({ copied: 3, conflicts: [IDLE] });
      await target.forget(A);
      expect((await target.restore(store.dump())).conflicts).toEqual([IDLE, A]);
      expect(await target.read(IDLE)).toMatchObject([said("different")]);
      expect(await target.read(A)).toMatchObject([{ type: "forgotten" }]);
      expect(await target.record(IDLE, "449", said("new here"))).toBe(true);
    });
  });
});
