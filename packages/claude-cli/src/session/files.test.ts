import { execFileSync } from "node:child_process";
import {
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { bash, read, say, shop, stage } from "../../test/harness.js";

const SHOP = { conversation: "a", profile: "shop" };
const text = async (data) => Buffer.from(await data).toString();

test("a file is read only if it really lies where the profile may read", async () => {
  const t = await stage();
  const workspace = t.folder("shop", { "src/a.txt": "12345", empty: "" });
  const docs = t.folder("docs", { "b.txt": "docs" });
  const outside = t.folder("shop-other", { "c.txt": "secret" });
  symlinkSync(outside, join(workspace, "out"));
  symlinkSync(join(docs, "b.txt"), join(workspace, "in"));
  execFileSync("mkfifo", [join(workspace, "pipe")]);
  const runner = t.runner({ profiles: { shop: { workspace, readDirs: [docs] } } });
  const paths = ["src/a.txt", "empty", "in", join(docs, "b.txt")];
  const texts = await Promise.all(paths.map((path) => text(runner.readFile(SHOP, path, 5))));
  expect(texts).toEqual(["12345", "", "docs", "docs"]);
  for (const [path, reason] of [
    ["out/c.txt", /outside/],
    ["../shop-other/c.txt", /outside/],
    [join(outside, "absent"), /outside/],
    ["absent", /no such file/],
    ["src", /not a regular file/],
    ["pipe", /not a regular file/],
    ["a\0b", /cannot be opened/],
    ["src/a.txt", /5 bytes, and the limit is 4/],
  ] as const)
    await expect(runner.readFile(SHOP, path, 4), path).rejects.toThrow(reason);
});

test("a chat without a profile reads from its current session's folder alone", async () => {
  const t = await stage();
  const runner = t.runner({ tools: ["Bash"], allowedTools: ["Bash"] });
  const mine = (path) => text(runner.readFile({ conversation: "a" }, path, 99));
  await expect(mine("x")).rejects.toThrow(/no such file/);
  const sessions = [];
  for (const [conversation, words] of [
    ["a", "old"],
    ["a", "new"],
    ["b", "theirs"],
  ]) {
    t.calls(bash(`printf ${words} > x`));
    sessions.push((await say(runner, "go", { conversation })).sessionId);
  }
  expect(await mine("x")).toBe("new");
  await expect(mine(`../../${sessions[2]}/cwd/x`)).rejects.toThrow(/outside/);
  await say(runner, "back", { sessionId: sessions[0] });
  expect(await mine("x")).toBe("old");
  await expect(runner.saveFile({ conversation: "a" }, "x", Buffer.from("x"))).rejects.toThrow(
    /workspace/,
  );
});

test("a saved file has a safe name, overwrites nothing, and opens only in its conversation", async () => {
  const t = await shop();
  const save = (name, words, where = SHOP) => t.shop.saveFile(where, name, Buffer.from(words));
  const names = ["../../a b;$(x).txt", "-rf", "..", ".env", "CLAUDE.md", `${"報".repeat(300)}.pdf`];
  const paths = await Promise.all(names.map((name) => save(name, "x")));
  expect(paths.map((path) => basename(path))).toEqual([
    ...["a_b_x_.txt", "rf", "file", "env", "_CLAUDE.md", `${"報".repeat(48)}.pdf`],
  ]);
  await t.turn();
  const one = await save("log.txt", "FIRST");
  expect(await save("log.txt", "FIRST")).toBe(one);
  const two = await save("log.txt", "SECOND");
  writeFileSync(two, "changed");
  const three = await save("log.txt", "SECOND");
  expect([one, two, three].map((path) => readFileSync(path, "utf8"))).toEqual([
    "FIRST",
    "changed",
    "SECOND",
  ]);

  const theirs = await save("log.txt", "THEIRS", { ...SHOP, conversation: "b" });
  t.calls(read(one), read(theirs));
  expect((await t.turn()).of("permission")).toEqual([]);
  expect(t.last().history.match(/FIRST|THEIRS/g)).toEqual(["FIRST"]);
  expect(await text(t.shop.readFile(SHOP, one, 99))).toBe("FIRST");
  await expect(t.shop.readFile(SHOP, theirs, 99)).rejects.toThrow(/outside/);
  await t.shop.forget("a");
  expect([one, theirs].map(existsSync)).toEqual([false, true]);
  expect(readdirSync(t.workspace)).toEqual([]);
});

test("forgetting what came before a time spares a later session, its process and its files", async () => {
  const t = await shop();
  const old = await t.shop.saveFile(SHOP, "old", Buffer.from("1"));
  const { sessionId } = await t.turn({}, "OLD-WORDS");
  const before = Date.now();
  await t.turn({ sessionId: undefined }, "NEW-WORDS");
  const recent = await t.shop.saveFile(SHOP, "new", Buffer.from("2"));
  const warm = t.processes();
  await t.shop.forget("a", { before });
  expect(t.filesWith("OLD-WORDS")).toEqual([]);
  expect([t.transcript(sessionId), old, recent].map(existsSync)).toEqual([false, false, true]);
  expect(t.processes()).toEqual(warm);

  await t.restart();
  const again = Date.now();
  await t.turn();
  expect(t.last().history).toContain("NEW-WORDS");
  await t.shop.forget("a", { before: again });
  expect(t.processes()).toEqual([]);
  expect(t.filesWith("NEW-WORDS")).toEqual([]);
});

test("forgetting a message takes only its own files, and the sessions of its time", async () => {
  const t = await shop({ allowedTools: ["Bash"] });
  const save = (message, name = "log.txt") =>
    t.shop.saveFile({ ...SHOP, message }, name, Buffer.from("the same bytes"));
  const earlier = (await t.turn({}, "EARLIER")).sessionId;
  const keyless = await save(undefined, "old.txt");
  const from = Date.now();
  const during = (await t.turn({ sessionId: undefined }, "ERASED")).sessionId;
  const files = [await save("1"), await save("2"), keyless];
  const before = Date.now();
  t.calls(bash("sleep 600", { run_in_background: true }));
  const later = await t.turn({ sessionId: undefined }, "LATER");
  expect(later.background).toHaveLength(1);
  await vi.waitFor(() => expect(t.processes()).toHaveLength(1), { timeout: 60_000 });
  const warm = t.processes();
  const anHourAgo = new Date(from - 3_600_000);
  for (const path of [t.transcript(earlier), dirname(keyless)])
    utimesSync(path, anHourAgo, anHourAgo);

  await t.shop.forget("a", { from, before, messages: [] });
  const transcripts = [earlier, during, later.sessionId].map(t.transcript);
  expect(transcripts.map(existsSync)).toEqual([true, false, true]);
  expect(files.map(existsSync)).toEqual([true, true, true]);
  await t.shop.forget("a", { from, before, messages: ["1"] });
  expect(files.map(existsSync)).toEqual([false, true, true]);
  await t.shop.forget("a", { before, messages: ["1"] });
  expect(files.map(existsSync)).toEqual([false, true, false]);
  expect(t.processes()).toEqual(warm);

  await t.shop.forget("a");
  for (const id of [earlier, during, later.sessionId]) expect(t.filesWith(id)).toEqual([]);
});
