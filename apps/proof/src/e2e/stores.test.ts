import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startCommand, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { MAIN } from "../rig.js";
import { rigFor } from "./support.js";

const PAGE = 4096;

test("with one page overwritten, the bot says so and answers others, and the commands name it", async () => {
  const rig = await rigFor("telegram");
  const dataDir = join(rig.dir, "data");
  const broken = rig.conversation().replace(/[^:]+$/, "55");
  const store = sqlite(dataDir, { durable: false });
  await store.start({ report() {}, async onForgotten() {} });
  for (let key = 0; key < 300; key++) {
    await store.record(broken, `${key}`, { type: "said", at: 1, reply: 1, text: `secret ${key}.` });
  }
  await store.close();
  const path = join(dataDir, "turnkeeper.db");
  const file = readFileSync(path);
  const start = Math.floor(file.lastIndexOf("secret 120.") / PAGE) * PAGE;
  writeFileSync(path, file.fill(0, start, start + PAGE));

  await rig.start();
  expect(await rig.ask("Hello")).toEqual(["Fine."]);
  const errors = rig.bot.log.filter(({ level }) => level === "error" || level === "warn");
  expect(errors).toMatchObject([{ event: "store-damaged", conversation: broken }]);
  const doctor = await rig.command(["doctor"]);
  expect(doctor.code).toBe(1);
  expect(doctor.stdout).toMatch(new RegExp(`FAIL +store +1 of 2 .*${broken}.*backup`));
  const { stdout } = await rig.command(["status"]);
  expect(stdout).toContain(`${broken} cannot be read`);
  expect(stdout).toMatch(new RegExp(`${rig.conversation()} .* idle`));
  await rig.bot.end();

  await sqlite(dataDir).salvage();
  expect((await rig.command(["status"])).stdout).toMatch(new RegExp(`${broken} .* forgotten`));
  await rig.start();
  expect(await rig.ask("Again")).toEqual(["Fine."]);
  expect(rig.model.requests.at(-1).history).toContain("Hello");
});

async function expectNothingMade(rig, place) {
  for (const args of [
    ["forget", "telegram:1:2"],
    ["explain", "telegram:1:2"],
  ]) {
    const { code, stderr } = await rig.command(args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(`no store in .*${place}`)]);
  }
  expect(existsSync(join(rig.dir, "dtaa"))).toBe(false);
}

test("a mistyped dataDir is named, and not created", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ dataDir: "dtaa" });
  expect((await rig.command(["forget", "terminal:local:you"])).code).toBe(1);
  await expectNothingMade(rig, "dtaa");
});

test.runIf(postgresForTests("the commands on an unused database"))(
  "nor is a schema made in the wrong database",
  async () => {
    const server = await startPostgres();
    onTestFinished(server.close);
    const rig = await rigFor("telegram");
    rig.configure({ dataDir: "dtaa", database: server.url });
    await expectNothingMade(rig, "the database");
    const store = postgres(server.url);
    expect(await store.exists().finally(store.close)).toBe(false);
  },
);

test.runIf(postgresForTests("the move to a provider's database"))(
  "a move to a provider's database needs migrate, keeps the session, and leaves no erased word",
  async () => {
    const server = await startPostgres({ tls: true });
    onTestFinished(server.close);
    const database = `${server.url}?sslmode=require`;
    const rig = await rigFor("telegram");
    await rig.start();
    await rig.ask("I keep a glockenspiel");
    await rig.ask("I keep a xylophone", { from: rig.bob }, rig.otherGroup);
    await rig.bot.end();

    rig.configure({ database });
    for (const args of [["run"], ["forget", rig.conversation()]]) {
      const { code, stdout, stderr } = await rig.command(args);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("turnkeeper migrate")]);
    }
    expect(await rig.command(["migrate"])).toMatchObject({ code: 0, stderr: "" });
    await rig.start({ database });
    await rig.ask("What do I keep?");
    const [first, , last] = rig.model.requests;
    expect(last.sessionId).toBe(first.sessionId);
    expect(await rig.command(["backup", "copy"])).toMatchObject({ code: 0, stderr: "" });

    const oldFileHas = (word) =>
      rig
        .files(".")
        .some((file) => /turnkeeper\.db/.test(file) && readFileSync(file).includes(word));
    expect(await rig.command(["forget", rig.conversation()])).toMatchObject({ code: 0 });
    expect(["glockenspiel", "xylophone"].map(oldFileHas)).toEqual([false, true]);
    await rig.bot.end();
    const person = await rig.command(["forget", "--person", `telegram:${rig.bob.id}`]);
    expect([person.code, oldFileHas("xylophone")]).toEqual([0, false]);
  },
);

test.runIf(postgresForTests("an interrupted backup"))(
  "an interrupted backup leaves no folder",
  async () => {
    const server = await startPostgres();
    const locker = new pg.Client(server.url);
    onTestFinished(() => locker.end().then(server.close));
    const store = postgres(server.url);
    await store.list({ limit: 1 }).finally(store.close);
    // pg_dump waits for this lock.
    await locker.connect();
    await locker.query("BEGIN; LOCK turnkeeper.entries");
    const rig = await rigFor("telegram");
    rig.configure({ database: server.url });
    const backup = startCommand(MAIN, ["backup", "copy"], { cwd: rig.dir });
    const waiting = "SELECT FROM pg_locks WHERE NOT granted";
    await vi.waitUntil(async () => (await locker.query(waiting)).rowCount, { timeout: 60_000 });
    const copies = () => readdirSync(rig.dir).filter((name) => name.startsWith("copy"));
    expect(copies()).toHaveLength(1);
    await backup.end("SIGTERM");
    expect(copies()).toEqual([]);
  },
);
