import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { A, contents, folder, open, quiet, said, talk } from "../../test/support.js";
import { backupSqlite } from "../index.js";

test("a backup made during writes is whole, private, and can be restored", async () => {
  const [dir, restored, file] = [folder(), folder(), join(folder(), "backup.db")];
  const bot = open(dir);
  await bot.start(quiet);
  await talk(bot, 8, 0, 2000);
  await bot.files(A).put("file", Buffer.from("bytes"));
  let written = 0;
  const write = async () => {
    await bot.record(A, `${written}`, said(`${written}`));
    written += 1;
    await new Promise(setImmediate);
  };
  await write();
  let done = false;
  const backup = backupSqlite(dir, file).finally(() => (done = true));
  while (!done) await write();
  await backup;
  expect(written).toBeGreaterThan(2);
  expect(readdirSync(join(file, ".."))).toEqual(["backup.db"]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  cpSync(file, join(restored, "turnkeeper.db"));
  const copy = open(restored);
  await copy.check();
  const entries = await copy.read(A);
  expect(entries).toEqual(await bot.read(A, { limit: Math.max(entries.length, 1) }));
  expect(await copy.record(A, `${entries.length - 1}`, said("had"))).toBe(false);
  expect(await copy.record(A, `${entries.length}`, said("new"))).toBe(true);
  expect(await copy.read("t:1:3")).toEqual(await bot.read("t:1:3"));
  expect(await copy.files(A).get("file")).toEqual(Buffer.from("bytes"));

  const mark = (await copy.notes("turnkeeper").list("")).get("backup");
  expect(Math.abs(Number(mark) - Date.now())).toBeLessThan(600_000);
  expect(await bot.notes("turnkeeper").list("")).toEqual(new Map());

  await expect(backupSqlite(dir, file)).rejects.toThrow(/exists already/);
  await expect(backupSqlite(folder(), `${file}2`)).rejects.toThrow(/There is no/);
  await expect(backupSqlite(dir, join(dir, "no/where"))).rejects.toThrow(/its folder exists/);
});

test("a backup has no trace of text that waits for a purge", async () => {
  const [dir, backups] = [folder(), folder()];
  const store = open(dir);
  await talk(store, 8, 0, 4000);
  for (const id of await store.list({ limit: 8 })) {
    const remove = (await store.read(id)).filter(({ text }) => /[13579]k/.test(text));
    await store.rewrite(id, { replace: [], remove: remove.map(({ seq }) => seq) });
  }
  await backupSqlite(dir, join(backups, "backup.db"));
  expect(contents(backups).match(/zq\d*[13579]k/)?.[0]).toBeUndefined();
  expect(contents(backups).includes("zq2k")).toBe(true);
});
