import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { compile } from "../../test/program.js";
import { A, closing, folder, holdOn, quiet, said } from "../../test/support.js";
import { sqlite } from "../index.js";
import { openFolder, openStopped } from "./disk.js";
import { connect } from "./driver.js";

const modeOf = (path) => statSync(path).mode & 0o777;

describe("the folder", () => {
  test("and its files are private", async () => {
    const dir = join(folder(), "new", "data");
    await holdOn(closing(sqlite(dir)));
    expect(modeOf(dir)).toBe(0o700);
    expect(readdirSync(dir).map((name) => [name, modeOf(join(dir, name))])).toEqual(
      ["db", "db-shm", "db-wal", "lock"].map((end) => [`turnkeeper.${end}`, 0o600]),
    );
  });

  test("is made private if it was empty, and left alone if it has other uses", async () => {
    const [empty, used] = [folder(), folder()];
    writeFileSync(join(used, "notes.txt"), "");
    for (const dir of [empty, used]) {
      chmodSync(dir, 0o755);
      await closing(sqlite(dir)).list({ limit: 1 });
    }
    expect([modeOf(empty), modeOf(used)]).toEqual([0o700, 0o755]);
  });

  test.each([
    ["text", (path) => writeFileSync(path, "Dear diary, ".repeat(100))],
    [
      "another program's database",
      (path) => {
        const db = connect(path);
        db.exec("CREATE TABLE theirs (x)");
        db.close();
      },
    ],
  ])("with %s in place of ours is refused, untouched", async (_, write) => {
    const path = join(folder(), "turnkeeper.db");
    write(path);
    const before = readFileSync(path);
    await expect(sqlite(join(path, "..")).start(quiet)).rejects.toThrow(
      /not a Turnkeeper database/,
    );
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test("from a later Turnkeeper is refused", async () => {
    const dir = folder();
    const disk = openFolder(dir);
    disk.db.exec("PRAGMA user_version = 99");
    disk.close();
    await expect(sqlite(dir).read(A)).rejects.toThrow(/version 99.*Upgrade Turnkeeper/);
  });

  test("that cannot be made, and bad options, are explained", async () => {
    const file = join(folder(), "file");
    writeFileSync(file, "");
    await expect(sqlite(file).read(A)).rejects.toThrow(/Cannot open .*writable/);
    expect(() => sqlite("")).toThrow(/Name the data folder/);
    expect(() => sqlite("data", { durible: true })).toThrow(/durible/);
  });
});

test("a second process is refused, and carries on at once after kill -9", async () => {
  const program = await compile(
    "sqlite",
    `import { sqlite } from "@turnkeeper/sqlite";
     const store = sqlite(process.argv[2]);
     await store.start({ report() {}, async onForgotten() {} });
     console.log("started");
     await store.work("telegram:1", async (hold) => {
       for (;;) console.log("wrote", (await hold.append([${JSON.stringify(said("more"))}])).at(-1).seq);
     }, new AbortController().signal);`,
  );
  onTestFinished(program.remove);
  const dir = folder();
  const bot = program.start({ args: [dir] });
  await bot.line("started");
  const store = closing(sqlite(dir));
  await expect(store.start(quiet)).rejects.toThrow(/already running on .*Stop it first/);
  await expect(store.dump()[Symbol.asyncIterator]().next()).rejects.toThrow(/A bot is running/);
  await store.record(A, "1", said("from outside"));
  await bot.line("wrote 50");
  bot.child.kill("SIGKILL");
  expect((await bot.ended).stderr).toBe("");
  const confirmed = Number(bot.lines.at(-1).split(" ")[1]);
  expect((await holdOn(store)).entries.length).toBeGreaterThanOrEqual(confirmed);
});

test("a file of version 1 is upgraded, but not under its running bot", async () => {
  const dir = folder();
  const fixture = new URL(
    "../../../../apps/proof/fixtures/format-1/turnkeeper.db",
    import.meta.url,
  );
  writeFileSync(join(dir, "turnkeeper.db"), readFileSync(fixture));
  const oldBot = openStopped(dir, { upgrade: false });
  const store = closing(sqlite(dir));
  await expect(store.list({ limit: 9 })).rejects.toThrow(/older Turnkeeper. Stop that first/);
  oldBot.close();
  const ids = await store.list({ limit: 9 });
  expect(ids).toHaveLength(2);
  for (const id of ids) {
    const entries = await store.read(id);
    const types = [...new Set(entries.map(({ type }) => type))];
    expect(await store.read(id, { types })).toEqual(entries);
  }
});

test("after the worker closes, the main file alone holds everything", async () => {
  const [dir, copy] = [folder(), folder()];
  const store = sqlite(dir);
  await holdOn(store);
  await store.close();
  writeFileSync(join(copy, "turnkeeper.db"), readFileSync(join(dir, "turnkeeper.db")));
  expect(await closing(sqlite(copy)).read(A)).toMatchObject([{ text: "first" }]);
});

test.each([
  [true, 2],
  [false, 1],
])("with durable: %s, synchronous is %i, and never OFF", (durable, synchronous) => {
  const { db } = closing(openFolder(folder(), { durable }));
  expect(db.get("PRAGMA synchronous").synchronous).toBe(synchronous);
});

test("the driver's SQLite is past the WAL-reset bug", () => {
  const { version } = closing(connect(":memory:")).get("SELECT sqlite_version() AS version");
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});
