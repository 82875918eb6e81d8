import { once } from "node:events";
import { connect, createServer } from "node:net";
import { postgresForTests } from "@turnkeeper/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  A,
  admin,
  CHANNEL,
  count,
  failure,
  node,
  open,
  quiet,
  said,
  schema,
  server,
  until,
  useServer,
} from "../../test/support.js";
import { postgres } from "../index.js";

test("the store redacts its password, as the URL has it and as it is meant", () => {
  const store = postgres("postgres://me:hunter%402@127.0.0.1/x");
  expect(store.redact("hunter%402 hunter@2")).toBe("[redacted] [redacted]");
});

test("bad options are explained, without the password", async () => {
  for (const url of ["mysql://me:hunter2@127.0.0.1/x", "postgres://me:hunter2#/@127.0.0.1/x"]) {
    const shown = await failure((async () => postgres(url))());
    expect(shown).toContain("postgres://user:password@host");
    expect(shown).not.toContain("hunter2");
  }
  expect(() => postgres("postgres://127.0.0.1/x", { schema: 'a"; DROP' })).toThrow(/lower-case/);
  expect(() => postgres("postgres://127.0.0.1/x", { maxHolds: 0 })).toThrow(/maxHolds/);
});

describe.runIf(postgresForTests("connections to PostgreSQL"))("on a server", () => {
  useServer();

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
});
