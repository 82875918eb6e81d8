import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  A,
  closing,
  contents,
  folder,
  holdOn,
  open,
  quiet,
  said,
  talk,
} from "../../test/support.js";
import { connect } from "../database/driver.js";
import { sqlite } from "../index.js";
import { forgetJournal } from "./forget.js";

test("forget leaves the text in none of the files, while the bot runs", async () => {
  const dir = folder();
  const store = open(dir);
  const hold = await holdOn(store);
  const chats = Array.from({ length: 30 }, (_, chat) => [`discord:1:${chat}`, `xylophon${chat}k`]);
  for (let round = 0; round < 80; round++) {
    const text = (word, salt) => `zq${round}${word} `.repeat(1 + ((round * 37 + salt * 11) % 20));
    await Promise.all([
      hold.append([said(text("glockenspik", 0))], { seq: 1, state: text("glockenspik", 1) }),
      ...chats.map(([id, word], salt) => store.record(id, `${round}`, said(text(word, salt)))),
    ]);
  }
  const filesWith = (text) =>
    readdirSync(dir).filter((name) => readFileSync(join(dir, name)).includes(text));
  const command = closing(sqlite(dir));
  for (const [id, word] of [[A, "glockenspik"], ...chats.slice(0, 10)]) {
    expect(filesWith(word)).not.toEqual([]);
    await command.forget(id);
    expect(filesWith(word), word).toEqual([]);
  }
});

test("forget also removes the copies that rearranging pages leaves behind", async () => {
  const dir = folder();
  const store = open(dir);
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  await Promise.all(
    Array.from({ length: 3000 }, (_, key) => {
      const chat = random(60);
      const text = `xy${chat}k `.repeat(1 + random(150));
      return store.record(`t:1:${chat}`, `${key}`, { type: "prompt", at: 1, id: "", text });
    }),
  );
  for (let chat = 0; chat < 15; chat++) {
    await store.forget(`t:1:${chat}`);
    expect(readFileSync(join(dir, "turnkeeper.db")).includes(`xy${chat}k`)).toBe(false);
  }
});

test("the next start finishes a forget that was interrupted", async () => {
  const dir = folder();
  const store = open(dir);
  await talk(store, 1, 0, 2500);
  await store.files("t:1:0").put("file", Buffer.alloc(3e6, "zq0k "));
  const db = connect(join(dir, "turnkeeper.db"));
  onTestFinished(db.close);
  forgetJournal(db, "t:1:0");
  expect(await store.read("t:1:0")).toMatchObject([{ type: "forgotten" }]);
  expect(await store.search("t:1:0", { terms: ["zq7k"], after: 0, before: 9, limit: 9 })).toEqual(
    [],
  );
  await store.start(quiet);
  await vi.waitFor(() => expect(db.all("SELECT * FROM purges")).toEqual([]), { timeout: 30_000 });
  expect(contents(dir).match(/zq\d+k/)?.[0]).toBeUndefined();
});

test.each(["format-1", "schema-2"])(
  "forget leaves no word in a file upgraded from %s",
  async (name) => {
    const dir = folder();
    const fixture = new URL(
      `../../../../apps/proof/fixtures/${name}/turnkeeper.db`,
      import.meta.url,
    );
    writeFileSync(join(dir, "turnkeeper.db"), readFileSync(fixture));
    expect(/bergen/i.test(contents(dir))).toBe(true);
    const store = open(dir);
    for (const id of await store.list({ limit: 9 })) await store.forget(id);
    expect(contents(dir).match(/bergen|heron/i)?.[0]).toBeUndefined();
  },
);
