import { EventEmitter, once } from "node:events";
import fs, {
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { compile, readmeExample } from "../test/program.js";
import { openFolder, openStopped } from "./database/disk.js";
import { connect } from "./database/driver.js";
import { sqlite, sqliteInMemory } from "./index.js";
import { createStore } from "./store.js";

const A = "telegram:1:a";
const said = (text) => ({ type: "said", at: 1, reply: 1, text });
const quiet = { report() {}, async onForgotten() {} };
const modeOf = (path) => statSync(path).mode & 0o777;

function folder() {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-sqlite-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

function closing(store) {
  onTestFinished(() => store.close());
  return store;
}

/** Starts `store`, and resolves to a hold on `A` that is kept until it is lost. */
async function holdOn(store) {
  await store.start(quiet);
  await store.record(A, "first", said("first"));
  return new Promise((resolve) => {
    store.work(
      "telegram:1",
      (hold) =>
        new Promise((release) => {
          hold.lost.addEventListener("abort", () => release({}));
          resolve(hold);
        }),
      new AbortController().signal,
    );
  });
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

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
    const disk = openFolder(dir, false);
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

test("a full disk rejects, keeps the hold and recovers", async () => {
  const disk = openFolder(folder(), true);
  const store = closing(createStore(() => disk));
  const hold = await holdOn(store);
  const large = said("x".repeat(200_000));
  disk.db.exec("PRAGMA max_page_count = 30");
  const small = store.record(A, "small", said("fits"));
  await Promise.all([
    expect(store.record(A, "large", large)).rejects.toThrow(/Free some disk space/),
    expect(hold.append([said("part"), large])).rejects.toThrow(/Free some disk space/),
  ]);
  expect(await small).toBe(true);
  disk.db.exec("PRAGMA max_page_count = 1000000");
  expect(await store.record(A, "large", large)).toBe(true);
  expect((await hold.append([large])).map(({ seq }) => seq)).toEqual([2, 3, 4]);
});

test("writes wait for another process's lock, in order, while reads go on", async () => {
  const dir = folder();
  const store = closing(sqlite(dir));
  await store.record(A, "1", said("one"));
  const other = connect(join(dir, "turnkeeper.db"));
  other.exec("BEGIN IMMEDIATE");
  const writes = [];
  for (const text of ["two", "three"]) {
    writes.push(store.record(A, text, said(text)));
    await new Promise(setImmediate);
  }
  expect(await store.read(A)).toHaveLength(1);
  other.close();
  await Promise.all(writes);
  expect(await store.read(A)).toMatchObject(["one", "two", "three"].map(said));
});

/** A store that notes each commit that writes, and each fsync of its log. `gate` can hold one up. */
async function watchedStore(gate = async () => {}, hooks = {}) {
  const dir = folder();
  const disk = openFolder(dir, true);
  const store = closing(createStore(() => disk));
  const events = [];
  const log = () => statSync(join(dir, "turnkeeper.db-wal"));
  const { transaction } = disk.db;
  disk.db.transaction = (mode, body) => {
    const before = log().size;
    const result = transaction(mode, body);
    if (log().size > before) events.push("commit");
    return result;
  };
  const { fdatasync } = fs;
  const { ino } = log();
  vi.spyOn(fs, "fdatasync").mockImplementation((fd, done) => {
    if (fs.fstatSync(fd).ino !== ino) return fdatasync(fd, done);
    const noted = (error) => events.push("fsync") && done(error);
    gate().then(() => fdatasync(fd, noted), done);
  });
  syncBuiltinESMExports();
  await store.start({ ...quiet, ...hooks });
  return { store, events, dir };
}

test("records at the same moment share an fsync, and a repeated one waits for it too", async () => {
  const { store, events } = await watchedStore();
  const ids = Array.from({ length: 100 }, (_, index) => `telegram:1:${index % 50}`);
  const confirm = () => events.at(-1) === "confirmed" || events.push("confirmed");
  await Promise.all(ids.map((id) => store.record(id, "1", said("hi")).then(confirm)));
  expect(events).toEqual(["commit", "fsync", "confirmed"]);
});

test("under steady load, what waits for the event loop does not pile up", async () => {
  const store = closing(sqlite(folder()));
  const waiting = [];
  const talk = async (_, lane) => {
    for (let turn = 0; turn < 40; turn++) {
      await store.record(`telegram:1:${lane}`, `${turn}`, said("hi"));
      waiting.push(process.getActiveResourcesInfo().filter((it) => it === "Immediate").length);
    }
  };
  await Promise.all(Array.from({ length: 100 }, talk));
  expect(Math.max(...waiting)).toBeLessThan(6);
});

test("a run starts ahead of its message's fsync, and a send waits for one", async () => {
  const { store, events } = await watchedStore();
  const stop = new AbortController();
  const holder = async (hold) => {
    await hold.append([{ type: "run-started", at: 1, machine: "local", account: "default" }]);
    events.push("run");
    await confirmed;
    await hold.append([{ type: "sending", at: 1, reply: 1, part: 0 }]);
    events.push("send");
    stop.abort();
    return {};
  };
  const working = store.work("telegram:1", holder, stop.signal);
  const confirmed = store.record(A, "1", said("hi")).then(() => events.push("confirmed"));
  await working;
  expect(events.join(" ")).toBe("commit commit run fsync confirmed commit fsync send commit");
});

test("during a slow fsync the store goes on, and what it commits then waits for the next", async () => {
  const gates = new EventEmitter();
  const { store, events } = await watchedStore(() => new Promise((pass) => gates.emit("it", pass)));
  const record = (key) => store.record(A, key, said(key)).then(() => events.push(key));
  const first = record("first");
  const [passFirst] = await once(gates, "it");
  const second = record("second");
  await new Promise(setImmediate);
  expect(await store.read(A)).toHaveLength(2);
  passFirst();
  const [[passSecond]] = await Promise.all([once(gates, "it"), first]);
  passSecond();
  await second;
  expect(events.join(" ")).toBe("commit commit fsync first fsync second");
});

test("after a failed fsync, a write resolves once it is in the main file", async () => {
  const fail = vi.fn(() => Promise.reject(new Error("EIO")));
  const { store, dir } = await watchedStore(fail);
  // Its snapshot keeps the log from being emptied.
  const reader = connect(join(dir, "turnkeeper.db"));
  reader.exec("BEGIN; SELECT * FROM entries");
  const recorded = vi.fn();
  const recording = store.record(A, "1", said("one")).then(recorded);
  await vi.waitUntil(() => fail.mock.calls.length > 0);
  await new Promise(setImmediate);
  expect(recorded).not.toHaveBeenCalled();
  reader.close();
  await recording;
  const copy = folder();
  writeFileSync(join(copy, "turnkeeper.db"), readFileSync(join(dir, "turnkeeper.db")));
  expect(await closing(sqlite(copy)).read(A)).toMatchObject([{ text: "one" }]);
});

test("if the store closes before it has recovered from a failed fsync, later writes fail too", async () => {
  const gate = vi.fn(async () => {}).mockRejectedValueOnce(new Error("EIO"));
  const { store, dir } = await watchedStore(gate);
  const reader = closing(connect(join(dir, "turnkeeper.db")));
  reader.exec("BEGIN; SELECT * FROM entries");
  const first = store.record(A, "1", said("one"));
  await vi.waitUntil(() => gate.mock.calls.length > 0);
  const outcomes = await Promise.allSettled([
    first,
    store.record(A, "2", said("two")),
    store.close(),
  ]);
  expect(outcomes.map(({ reason }) => reason?.message)).toEqual(["EIO", "EIO", undefined]);
});

test("the log is copied into the main file after each 16 MB, and no more often", async () => {
  const dir = folder();
  const store = closing(sqlite(dir));
  const megabytes = new Set();
  for (let key = 0; key < 40; key++) {
    await store.record(A, `${key}`, said("x".repeat(1e6)));
    megabytes.add(Math.floor(statSync(join(dir, "turnkeeper.db")).size / 1e6));
  }
  expect([...megabytes]).toEqual([0, 16, 32]);
});

test("an append that needs no fsync does not overtake one that does", async () => {
  const hold = await holdOn(closing(sqlite(folder())));
  const appended = await Promise.all([hold.append([said("two")]), hold.append([])]);
  expect(appended).toMatchObject([[{ text: "two" }], []]);
});

test("files are erased only once the forget is durable", async () => {
  const onForgotten = async () => void events.push("erased");
  const { store, events } = await watchedStore(undefined, { onForgotten });
  void store.work("telegram:1", async () => ({}), new AbortController().signal);
  await store.record(A, "1", said("one"));
  events.length = 0;
  await Promise.all([store.forget(A), store.record(A, "2", said("two"))]);
  expect(events.filter((event) => event !== "commit").join(" ")).toMatch(/^fsync.* erased/);
});

test("a write that is made just before the store closes gets its fsync", async () => {
  const { store, events } = await watchedStore();
  const recording = store.record(A, "1", said("one")).then(() => events.push("confirmed"));
  await Promise.all([recording, store.close()]);
  expect(events).toEqual(["commit", "fsync", "confirmed"]);
});

test("forget leaves the text in none of the files, while the bot runs", async () => {
  const dir = folder();
  const store = closing(sqlite(dir, { durable: false }));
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
  const store = closing(sqlite(dir, { durable: false }));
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

test("a release indexes words only in batches, and a search finds the rest without writing", async () => {
  const disk = openFolder(folder(), false);
  const store = closing(createStore(() => disk));
  await store.start(quiet);
  const indexed = [];
  for (const [key, count] of [
    ["a", 10],
    ["b", 300],
    ["c", 10],
  ]) {
    await store.record(A, key, said(`heron ${key}`));
    const stop = new AbortController();
    const holder = async (hold) => {
      await hold.append(Array(count - 1).fill(said("?")));
      stop.abort();
      return {};
    };
    await store.work("telegram:1", holder, stop.signal);
    indexed.push(disk.db.all("SELECT seq FROM types").length);
  }
  expect(indexed).toEqual([0, 310, 310]);
  disk.db.exec("PRAGMA query_only = ON");
  const found = await store.search(A, { terms: ["heron"], after: 0, before: 999, limit: 9 });
  expect(found.map(({ text }) => text)).toEqual(["heron c", "heron b", "heron a"]);
});

test("typed reads give the same across the end of the index", async () => {
  const disk = openFolder(folder(), false);
  const store = closing(createStore(() => disk));
  const hold = await holdOn(store);
  const mixed = (length) =>
    Array.from({ length }, (_, index) =>
      index % 7 ? said("x") : { type: index % 2 ? "prompt" : "post", at: 1, id: "p", text: "y" },
    );
  await hold.append(mixed(1100));
  await hold.append(mixed(50));
  expect(disk.db.get("SELECT indexed_seq AS seq FROM conversations").seq).toBe(1101);
  const rare = (await store.read(A)).filter(({ type }) => type !== "said");
  for (const newestFirst of [false, true]) {
    for (const [after, before, limit] of [
      [0, 9999, 9999],
      [1080, 1130, 5],
      [0, 9999, 12],
      [1101, 1103, 1],
      [5, 40, 9],
    ]) {
      const within = rare.filter(({ seq }) => seq > after && seq < before);
      expect(
        await store.read(A, { types: ["post", "prompt"], after, before, limit, newestFirst }),
      ).toEqual((newestFirst ? within.reverse() : within).slice(0, limit));
    }
  }
});

test("a write that waits for another process's lock is given up when its signal aborts", async () => {
  const dir = folder();
  const store = closing(sqlite(dir));
  await store.record(A, "1", said("one"));
  const other = connect(join(dir, "turnkeeper.db"));
  other.exec("BEGIN IMMEDIATE");
  await expect(store.record(A, "2", said("late"), AbortSignal.timeout(50))).rejects.toThrow(
    /timeout/,
  );
  other.close();
  await store.record(A, "3", said("three"));
  expect(await store.read(A)).toMatchObject(["one", "three"].map(said));
});

test("a file of version 1 is upgraded, but not under its running bot", async () => {
  const dir = folder();
  const fixture = new URL("../../../apps/proof/fixtures/format-1/turnkeeper.db", import.meta.url);
  writeFileSync(join(dir, "turnkeeper.db"), readFileSync(fixture));
  const oldBot = openStopped(dir);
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

test("no read scans a table or sorts a journal", async () => {
  const disk = openFolder(folder(), false);
  const store = closing(createStore(() => disk));
  const { all } = disk.db;
  const plans = [];
  for (const method of ["all", "get"]) {
    const original = disk.db[method];
    disk.db[method] = (sql, ...values) => {
      plans.push(...all(`EXPLAIN QUERY PLAN ${sql}`, ...values).map(({ detail }) => detail));
      return original(sql, ...values);
    };
  }
  await (await holdOn(store)).append(Array(1100).fill(said("two")));
  await store.record(A, "more", said("three"));
  await store.read(A, { types: ["said", "message"], newestFirst: true, limit: 100 });
  await store.list({ after: A, limit: 10 });
  await store.search(A, { terms: ["two"], after: 0, before: 9, limit: 9 });
  expect(plans.join("\n")).toContain(
    "types USING PRIMARY KEY (conversation=? AND type=? AND seq>? AND seq<?)",
  );
  expect(
    plans.filter((step) =>
      /TEMP B-TREE|^SCAN (?!(partial_)?erasures|purges|found|\(subquery)/.test(step),
    ),
  ).toEqual([]);
});

test("in memory, it follows fake timers, with one timer for all sleepers", async () => {
  vi.useFakeTimers();
  const database = sqliteInMemory();
  const store = database.open();
  await store.start(quiet);
  const wakeAt = Date.now() + 3_600_000;
  const holder = vi.fn(async () => (Date.now() < wakeAt ? { wakeAt } : {}));
  store.work("telegram:1", holder, new AbortController().signal);
  for (let chat = 0; chat < 50; chat++) await store.record(`telegram:1:${chat}`, "1", said("hi"));
  await vi.advanceTimersByTimeAsync(3_599_999);
  expect([holder.mock.calls.length, vi.getTimerCount()]).toEqual([50, 1]);
  await vi.advanceTimersByTimeAsync(1);
  expect([holder.mock.calls.length, vi.getTimerCount()]).toEqual([100, 0]);
  await store.close();
  database.dispose();
});

test("the README's example runs", async () => {
  const program = await compile("sqlite", readmeExample("sqlite"));
  onTestFinished(program.remove);
  const run = program.start({ cwd: folder() });
  expect(await run.ended).toEqual({ code: 0, stderr: "" });
  expect(run.lines).toEqual(["telegram:42:1001 1 post"]);
});

test("after the worker closes, the main file alone holds everything", async () => {
  const [dir, copy] = [folder(), folder()];
  const store = sqlite(dir);
  await holdOn(store);
  await store.close();
  writeFileSync(join(copy, "turnkeeper.db"), readFileSync(join(dir, "turnkeeper.db")));
  expect(await closing(sqlite(copy)).read(A)).toMatchObject([{ text: "first" }]);
});
