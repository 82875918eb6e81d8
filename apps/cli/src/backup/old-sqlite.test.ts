import { postgres } from "@turnkeeper/postgres";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import {
  A,
  closing,
  contents,
  folder,
  open,
  quiet,
  said,
} from "../../../../packages/sqlite/test/support.js";
import { withOldSqlite } from "./old-sqlite.js";

const B = "telegram:1:b";
const wordsIn = (dir) =>
  ["heron", "petrel", "egret"].filter((word) => contents(dir).includes(word));

describe.runIf(postgresForTests("the old SQLite file"))("beside PostgreSQL", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.close());

  async function scene() {
    const [dir, url] = [folder(), await server.createDatabase()];
    const old = open(dir);
    await old.record(A, "1", said("heron"));
    await old.record(A, "2", said("petrel"));
    await old.record(B, "1", said("egret"));
    const otherNode = closing(postgres(url, { machine: "other" }));
    const here = async () => closing(await withOldSqlite(dir, postgres(url, { machine: "here" })));
    return { dir, old, otherNode, here, migrate: () => otherNode.restore(old.dump()) };
  }

  test("a file is refused until all of it has been migrated", async () => {
    const { old, otherNode, here, migrate } = await scene();
    await expect(here()).rejects.toThrow(/turnkeeper.db has conversations.*turnkeeper migrate/);
    expect(await otherNode.exists()).toBe(false);
    await migrate();
    expect(await (await here()).read(B)).toMatchObject([said("egret")]);
    await old.record("telegram:1:c", "1", said("later"));
    await expect(here()).rejects.toThrow(/turnkeeper migrate/);
  });

  test("a command's erasures reach the file, and take nothing else", async () => {
    const { dir, old, here, migrate } = await scene();
    await migrate();
    const store = await here();
    await store.forget(B);
    expect(wordsIn(dir)).toEqual(["heron", "petrel"]);
    await store.rewrite(A, { replace: [{ ...said(""), seq: 1 }], remove: [] });
    await store.finishErasure(A, 2);
    await store.purge();
    expect(wordsIn(dir)).toEqual(["petrel"]);
    expect(await old.read(A)).toEqual(await store.read(A));
  });

  test("so do the erasures of another node", async () => {
    const { dir, otherNode, here, migrate } = await scene();
    await migrate();
    const store = await here();
    await store.start(quiet);
    await otherNode.forget(B);
    await otherNode.record(A, "3", said("erase"));
    await otherNode.rewrite(A, { replace: [], remove: [2] });
    await otherNode.finishErasure(A, 1);
    await vi.waitFor(
      () => store.purge().then(() => expect(wordsIn(dir)).toEqual(["heron"])),
      30_000,
    );
  });

  test("the first start catches up on earlier erasures, and keeps what was never copied", async () => {
    const { dir, old, otherNode, here, migrate } = await scene();
    await migrate();
    await old.record(A, "3", said("not copied"));
    await otherNode.forget(B);
    await (await here()).start(quiet);
    await vi.waitFor(() => expect(wordsIn(dir)).toEqual(["heron", "petrel"]), 30_000);
    expect(await old.read(A)).toHaveLength(3);
  });

  test("a journal that could not be migrated is not changed to match another", async () => {
    const { old, otherNode, here, migrate } = await scene();
    await otherNode.record(A, "other", { ...said("different"), at: 2 });
    expect((await migrate()).conflicts).toEqual([A]);
    await (await here()).finishErasure(A, 1);
    expect(await old.read(A)).toMatchObject([said("heron"), said("petrel")]);
  });
});
