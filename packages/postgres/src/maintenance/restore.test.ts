import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests } from "@turnkeeper/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  A,
  admin,
  CHANNEL,
  node,
  open,
  placed,
  quiet,
  said,
  schema,
  until,
  useServer,
} from "../../test/support.js";

describe.runIf(postgresForTests("copying into PostgreSQL"))("on a server", () => {
  useServer();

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
      await bot.notes("turnkeeper").set("backup", "1234");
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
      expect(await target.notes("turnkeeper").list("")).toEqual(new Map([["backup", "1234"]]));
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
