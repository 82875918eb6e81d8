import { Fault } from "@turnkeeper/core/adapter";
import { postgresForTests } from "@turnkeeper/testkit";
import { describe, expect, test, vi } from "vitest";
import {
  A,
  admin,
  CHANNEL,
  count,
  failure,
  node,
  open,
  placed,
  quiet,
  said,
  schema,
  until,
  useServer,
} from "../../test/support.js";

describe.runIf(postgresForTests("nodes on PostgreSQL"))("on a server", () => {
  useServer();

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

  test("the fence refuses a holder that has not yet heard that it lost", async () => {
    const holds = [];
    const { store } = await node("one", holds);
    await store.record(A, "1", said("hi"));
    await count(holds, 1);
    await admin.query(`UPDATE ${schema}.jobs SET lease = gen_random_uuid()`);
    await expect(holds[0].append([said("late")])).rejects.toThrow(/has ended/);
    expect(await store.read(A)).toHaveLength(1);
  });
});
