import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { inspectProcess, inspectWithPs } from "@turnkeeper/runner-kit";
import { describe, expect, onTestFinished, test } from "vitest";
import { bundle, PNG, SETUP, say, stage } from "../../test/harness.js";

/** Starts first turns in a runner of another process, and kills that while the model is silent. */
async function killRunner(
  t,
  conversations: string[],
  { withReaper = false, command = t.pinned.command } = {},
): Promise<string[]> {
  t.model.script(() => ({ fault: "stall" }));
  const program = await bundle(
    `import { claudeCli } from "@turnkeeper/claude-cli";
    const runner = claudeCli(JSON.parse(process.argv[2]));
    for (const conversation of process.argv.slice(3)) {
      const input = [{ type: "text", text: "words-of-" + conversation }];
      runner.run({ conversation, systemPrompt: "", tools: [], input }).next();
    }`,
    t.scratch,
  );
  const options = JSON.stringify({ ...t.pinned, command, dir: t.dir });
  const parent = spawn(process.execPath, [program, options, ...conversations], {
    env: { PATH: process.env.PATH },
  });
  const sessions = [];
  for (const name of conversations) {
    const asked = () => t.model.requests.find(({ input }) => input === `words-of-${name}`);
    sessions.push((await t.model.until(asked)).sessionId);
  }
  if (withReaper) {
    const reaper = execFileSync("ps", ["-Aww", "-o", "ppid=,pid=,command="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/\s+/))
      .find(([ppid, , name]) => Number(ppid) === parent.pid && name === "/bin/sh");
    process.kill(Number(reaper[1]), "SIGKILL");
  }
  parent.kill("SIGKILL");
  await once(parent, "exit");
  t.model.script(() => "ok");
  return sessions;
}

/** Leaves processes behind, which takes killing the reaper as well. */
async function orphan(t, conversations: string[]): Promise<string[]> {
  const sessions = await killRunner(t, conversations, { withReaper: true });
  expect(t.processes().map(({ sessionId }) => sessionId)).toEqual(expect.arrayContaining(sessions));
  return sessions;
}

describe("a kill -9 of the runner", () => {
  test("ends its processes in mid-turn, and they save their sessions", async () => {
    const t = await stage();
    const [sessionId] = await killRunner(t, ["a", "b"]);
    await expect.poll(t.processes, { timeout: 30_000 }).toEqual([]);
    await say(t.runner(), "again", { sessionId });
    expect(t.last().history).toMatch(/words-of-a.+again/s);
  });

  test("ends one that ignores being asked to", async () => {
    const t = await stage();
    const command = t.shellScript(`trap '' TERM; "${t.pinned.command}" "$@"; sleep 600; exit`);
    await killRunner(t, ["a"], { command });
    await expect.poll(t.processes, { timeout: 30_000 }).toEqual([]);
  });
});

describe("another runner's process", () => {
  test("is ended before its session is resumed, or at start if it is an orphan", async () => {
    const t = await stage();
    const [sessionId, other] = await orphan(t, ["a", "b"]);
    const before = t.processes();
    let during = [];
    t.model.script(() => {
      during = t.processes();
      return "ok";
    });
    await say(t.runner(), "again", { sessionId });
    expect(t.last().history).toMatch(/words-of-a.+again/s);
    expect(during.filter(({ pid }) => before.some((old) => old.pid === pid))).toMatchObject([
      { sessionId: other },
    ]);

    const starter = t.runner();
    await starter.start({ report: t.report });
    await starter.close();
    expect(t.reports[0]).toMatchObject({ event: "orphans-ended", detail: { count: 1 } });
    expect(t.processes()).toEqual(during.filter((live) => live.sessionId === sessionId));
  });

  test("gives up a session that is resumed elsewhere, so that the history does not fork", async () => {
    const t = await stage();
    const [one, two] = [t.runner(), t.runner()];
    const { sessionId } = await say(one, "one");
    await say(two, "two", { sessionId });
    await say(one, "three", { sessionId });
    expect(t.last().history).toBe("one\nok\ntwo\nok\nthree");
    expect(t.processes()).toHaveLength(1);
  });

  test("is not confused with a stranger that has got its pid", async () => {
    const t = await stage();
    const runner = t.runner();
    const [resumed, swept] = [randomUUID(), randomUUID()];
    const args = ["-e", "setInterval(() => {}, 1000)", "--", "--resume", resumed, swept];
    const stranger = spawn(process.execPath, args, { detached: true, env: {} });
    onTestFinished(() => void stranger.kill());
    const records = [resumed, swept].map((id) => {
      const file = join(t.dir, "work", "processes", `${id}.${randomUUID()}`, "process.json");
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify({ pid: stranger.pid, parent: 0, host: hostname() }));
      return file;
    });
    await say(runner, "hi", { sessionId: resumed });
    await runner.start();
    expect(records.filter(existsSync)).toEqual([]);
    // `ps` is what macOS goes by.
    for (const inspect of [inspectProcess, inspectWithPs])
      expect(await inspect(stranger.pid)).toEqual({
        parent: process.pid,
        commandLine: expect.stringContaining(swept),
      });
    stranger.kill();
    await once(stranger, "exit");
    expect(await inspectWithPs(stranger.pid)).toBeUndefined();
  });
});

describe("forget", () => {
  test("erases every session of one conversation, from a runner that never started", async () => {
    const t = await stage();
    const [killed] = await orphan(t, ["a"]);
    const owner = t.runner({ spare: true, tools: ["Bash"], allowedTools: ["Bash"] });
    await owner.start({ likely: SETUP });
    const input = [
      { type: "image", mimeType: "image/png", data: PNG },
      { type: "text", text: "words-of-a" },
    ] as const;
    const past = await say(owner, "", { input });
    t.model.script(({ toolResults }) =>
      toolResults.length ? "ok" : [{ tool: "Bash", input: { command: "echo words-of-a > x" } }],
    );
    const current = await say(owner, "words-of-a");
    t.model.script(() => "ok");
    const kept = await say(owner, "words-of-b", { conversation: "b" });
    const sessions = [killed, past.sessionId, current.sessionId];
    expect(t.filesWith("1.png")).not.toEqual([]);

    await t.runner().forget("a");
    expect(t.processes().filter(({ sessionId }) => sessions.includes(sessionId))).toEqual([]);
    await say(owner, "again", { conversation: "b", sessionId: kept.sessionId });
    expect(t.last().history).toContain("words-of-b");
    await owner.close();
    for (const trace of ["words-of-a", "1.png", ...sessions])
      expect(t.filesWith(trace)).toEqual([]);
  });

  test("stops a run, and finds a transcript that was begun elsewhere", async () => {
    const t = await stage();
    const elsewhere = t.runner();
    const { sessionId } = await say(elsewhere, "words-of-a", { conversation: "earlier name" });
    await elsewhere.close();
    renameSync(dirname(t.transcript(sessionId)), join(t.dir, "claude", "projects", "-some-path"));
    const runner = t.runner();
    t.model.script(() => ({ fault: "stall" }));
    const run = say(runner, "more", { sessionId });
    await t.model.until(() => t.last().input === "more");
    expect(t.last().history).toContain("words-of-a");
    await runner.forget("a");
    expect((await run).outcome).toBe("stopped");
    expect(t.processes()).toEqual([]);
    expect(t.filesWith("words-of-a")).toEqual([]);
  });

  test("has nothing to do where nothing ever ran", async () => {
    const t = await stage();
    await t.runner().forget("a");
    expect(existsSync(t.dir)).toBe(false);
  });
});
