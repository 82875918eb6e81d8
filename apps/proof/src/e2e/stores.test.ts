import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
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
    expect([code, stderr]).toEqual([1, expect.stringMatching(`no conversation .* in .*${place}`)]);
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
