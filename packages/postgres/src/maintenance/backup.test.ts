import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { urlForDriver, urlForTools } from "../database/url.js";
import { postgres } from "../index.js";

const A = "telegram:1:a";
const said = { type: "said", at: 1, reply: 1, text: "hi" };

test.each([
  ["postgres://me:p%40ss@db:5432/x", "postgres://me@db:5432/x"],
  ["postgres://me:p@ss@db/x?options=-c%20a%3Db", "postgres://me@db/x?options=-c%20a%3Db"],
  ["postgres://me@/x?host=/run/pg&password=secret", "postgres://me@/x?host=%2Frun%2Fpg"],
])("pg_dump is given %s without its password", (url, given) => {
  expect(urlForTools(url)).toBe(given);
});

test("sslrootcert=system has the driver verify against the public authorities", () => {
  expect(urlForDriver("postgres://db/x?sslrootcert=system")).toBe(
    "postgres://db/x?sslmode=verify-full",
  );
});

describe.runIf(postgresForTests("backups"))("on a server with a private authority", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let dir = "";
  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "turnkeeper-dump-"));
    server = await startPostgres({ tls: true });
  });
  afterAll(async () => {
    rmSync(dir, { recursive: true });
    await server.close();
  });

  function open(url) {
    const store = postgres(url);
    onTestFinished(() => store.close());
    return store;
  }
  const newUrl = async () => `${await server.createDatabase()}?sslmode=require`;
  const markOf = async (url) => (await open(url).notes("turnkeeper").list("")).get("backup");

  async function restoredFrom(url) {
    const [file, target] = [join(dir, "store.dump"), await newUrl()];
    await open(url).backup(file);
    await promisify(execFile)("pg_restore", ["--no-owner", `--dbname=${target}`, file]);
    return target;
  }

  test.each([
    ["127.0.0.1", "sslmode=require"],
    ["127.0.0.1", "sslmode=prefer"],
    ["127.0.0.1", "sslmode=no-verify"],
    ["127.0.0.1", "sslmode=require&uselibpqcompat=true"],
    ["127.0.0.1", "sslmode=verify-ca&sslrootcert=CA"],
    ["localhost", "sslmode=verify-full&sslrootcert=CA"],
  ])("%s with %s serves the store and its backup", async (host, query) => {
    const address = server.url.replace("127.0.0.1", host);
    const store = open(`${address}?${query.replace("CA", server.caFile)}`);
    expect(await store.record(A, query, said)).toBe(true);
    await store.backup(join(dir, "any.dump"));
  });

  test.each(["sslmode=verify-full", "sslmode=verify-full&sslrootcert=CA"])(
    "%s still refuses an unknown authority, or another name",
    async (query) => {
      const store = open(`${server.url}?${query.replace("CA", server.caFile)}`);
      await expect(store.read(A)).rejects.toThrow(/certificate.*sslrootcert=FILE/);
    },
  );

  test("a restored backup is marked with its time, once, and the live store never is", async () => {
    const live = await newUrl();
    await expect(open(live).backup(join(dir, "none.dump"))).rejects.toThrow(/no Turnkeeper store/);
    await open(live).record(A, "1", said);
    const before = Date.now();
    const copy = await restoredFrom(live);
    expect(await markOf(live)).toBeUndefined();
    const first = Number(await markOf(copy));
    expect(first).toBeGreaterThanOrEqual(before);
    expect(await open(copy).read(A)).toMatchObject([said]);

    await open(copy).notes("turnkeeper").set("backup", "");
    expect(await markOf(copy)).toBe("");
    expect(Number(await markOf(await restoredFrom(copy)))).toBeGreaterThan(first);
    expect(await markOf(copy)).toBe("");
  });
});
