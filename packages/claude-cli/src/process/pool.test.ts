import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspectProcess } from "@turnkeeper/runner-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { SETUP, say, stage } from "../../test/harness.js";
import { claudeCliOptionsSchema } from "../options.js";
import { cachedBytes, processesThatFit } from "./memory.js";
import { createPool } from "./pool.js";

const PATIENCE = { timeout: 60_000 };
const LAUNCH = { ...SETUP, profile: {} };
const sessionsOf = (t) => t.processes().map(({ sessionId }) => sessionId);

test("work beyond the cap waits in order, and a waiter can leave", async () => {
  const counts = [];
  const t = await stage(() => {
    counts.push(t.processes().length);
    return "ok";
  });
  const runner = t.runner({ maxProcesses: 1, spare: true });
  const { sessionId } = await say(runner, "a1");
  const leaver = new AbortController();
  const runs = [
    say(runner, "a2", { sessionId }),
    say(runner, "b", { conversation: "b" }),
    say(runner, "gone", { conversation: "gone", signal: leaver.signal }),
    say(runner, "a3", { sessionId }),
    say(runner, "c", { conversation: "c" }),
  ];
  leaver.abort();
  expect(await Promise.race(runs)).toMatchObject({ outcome: "stopped" });
  await Promise.all(runs);
  expect(t.model.requests.map(({ input }) => input)).toEqual(["a1", "a2", "b", "a3", "c"]);
  expect(counts).toEqual([1, 1, 1, 1, 1]);
  expect(t.last().history).toBe("c");
});

test("runs of one session take turns without holding up another", async () => {
  let open = () => {};
  const gate = new Promise<string>((resolve) => {
    open = () => resolve("ok");
  });
  const t = await stage(({ input }) => (input === "slow" ? gate : "ok"));
  const runner = t.runner();
  const { sessionId } = await say(runner, "one");
  const runs = [say(runner, "slow", { sessionId }), say(runner, "next", { sessionId })];
  await say(runner, "other", { conversation: "b" });
  expect(sessionsOf(t).filter((id) => id === sessionId)).toHaveLength(1);
  open();
  await Promise.all(runs);
  expect(t.last().history).toBe("one\nok\nslow\nok\nnext");
});

test("a run that waits for a person holds up nobody, and the cap holds again afterwards", async () => {
  const t = await stage(({ input }) =>
    input.endsWith("ask") ? [{ tool: "Bash", input: { command: "touch x" } }] : "ok",
  );
  const runner = t.runner({ maxProcesses: 1, tools: ["Bash"] });
  const questions = [];
  const on = (event) => event.type === "permission" && questions.push(event);
  const asking = ["a", "b"].map((conversation) => say(runner, "ask", { conversation, on }));
  expect(await say(runner, "hi", { conversation: "c" })).toMatchObject({ text: "ok" });
  expect(questions).toHaveLength(2);
  for (const { respond } of questions) respond(true);
  expect(await Promise.all(asking)).toMatchObject([{ text: "ok" }, { text: "ok" }]);
  await expect.poll(t.processes, PATIENCE).toHaveLength(1);
});

test("no more than 32 runs may wait for a person", async () => {
  const settings = claudeCliOptionsSchema.parse({ maxProcesses: 1, maxStarting: 99, spare: false });
  const pool = createPool(settings, () => new Promise(() => {}));
  const signal = new AbortController().signal;
  const leases = [];
  for (let count = 1; count <= 33; count++) {
    leases.push(await pool.acquire({ conversation: `c${count}`, launch: LAUNCH }, signal));
    expect(leases.at(-1).setWaiting(true)).toBe(count <= 32);
  }
  leases[0].setWaiting(false);
  expect(leases[32].setWaiting(true)).toBe(true);
});

/** A pool whose processes become ready when the test says so. */
function poolOfStandIns(options, memory = {}) {
  const started = [];
  const launcher = async () => {
    const child = { background: { onChange() {} }, ended: false };
    child.ready = new Promise((resolve) => Object.assign(child, { settleReady: resolve }));
    child.exited = new Promise((resolve) => {
      child.end = async () => resolve(Object.assign(child, { ended: true }));
    });
    started.push(child);
    return child;
  };
  const pool = createPool(
    claudeCliOptionsSchema.parse({ spare: false, ...options }),
    launcher,
    memory,
  );
  onTestFinished(() => pool.close());
  const acquire = (conversation, sessionId) =>
    pool.acquire({ conversation, sessionId, launch: LAUNCH }, new AbortController().signal);
  return { started, acquire };
}

test("only so many processes start at once, and a warm one does not wait for them", async () => {
  const { started, acquire } = poolOfStandIns({ maxProcesses: 9, maxStarting: 2 });
  const warm = await acquire("warm");
  (await warm.child).settleReady({});
  warm.release(true);
  const cold = ["a", "b", "c"].map((conversation) => acquire(conversation));
  await (await cold[1]).child;
  expect(await acquire("warm", warm.sessionId)).toMatchObject({ warm: true });
  expect(await Promise.race([cold[2], "waits"])).toBe("waits");
  started[1].settleReady({});
  expect(await cold[2]).toMatchObject({ warm: false });
});

test("a rush of new conversations replaces idle processes, and a trickle adds to them", async () => {
  const { started, acquire } = poolOfStandIns({ maxProcesses: 99, maxStarting: 1 });
  async function turn(conversation) {
    const lease = await acquire(conversation);
    (await lease.child).settleReady({});
    lease.release(true);
  }
  for (let count = 0; count < 20; count++) await turn(`trickle ${count}`);
  expect(started.filter(({ ended }) => ended)).toEqual([]);
  await Promise.all(Array.from({ length: 40 }, (_, count) => turn(`rush ${count}`)));
  // The rush's first and last runs had nobody waiting behind them.
  expect(started.filter(({ ended }) => !ended)).toEqual(started.slice(-22));
});

test("the oldest idle processes are given back while memory is short, and the cap then returns", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const memory = { room: () => -2, onShortage: vi.fn() };
  const { started, acquire } = poolOfStandIns({ maxProcesses: 9, maxStarting: 9 }, memory);
  const leases = await Promise.all([..."abcde"].map((conversation) => acquire(conversation)));
  for (const lease of leases.slice(1)) lease.release(true);
  await vi.advanceTimersByTimeAsync(2000);
  expect(started.map(({ ended }) => ended)).toEqual([false, true, true, false, false]);
  expect(memory.onShortage.mock.calls).toEqual([[3]]);
  memory.room = () => 50;
  await vi.advanceTimersByTimeAsync(2000);
  await Promise.all([..."fgh"].map((conversation) => acquire(conversation)));
  expect(started.filter(({ ended }) => ended)).toHaveLength(2);
});

test("the default cap follows the memory, of which cached files are free", () => {
  const caps = [0.25, 0.5, 1, 2, 64].map((gigabytes) => processesThatFit(gigabytes * 2 ** 30));
  expect(caps).toEqual([2, 4, 14, 33, 256]);
  const limit = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 29);
  onTestFinished(() => limit.mockRestore());
  expect(claudeCliOptionsSchema.parse({}).maxProcesses).toBe(4);
  expect(cachedBytes("anon 1\ninactive_file 20\nactive_file 300\ntotal_active_file 9\n")).toBe(320);
});

test("the least recently used process makes room", async () => {
  const t = await stage();
  const runner = t.runner({ maxProcesses: 2 });
  const a = await say(runner, "a");
  await say(runner, "b", { conversation: "b" });
  await say(runner, "a", { sessionId: a.sessionId });
  const c = await say(runner, "c", { conversation: "c" });
  expect(sessionsOf(t).sort()).toEqual([a.sessionId, c.sessionId].sort());
});

test("an idle process ends, and its session lives on", async () => {
  const t = await stage();
  const runner = t.runner({ idleSeconds: 0.1 });
  const { sessionId } = await say(runner, "one");
  await expect.poll(t.processes, PATIENCE).toEqual([]);
  await say(runner, "two", { sessionId });
  expect(t.last().history).toBe("one\nok\ntwo");
});

test("a new conversation takes the spare, which comes back after the run, within the cap", async () => {
  const during = [];
  const t = await stage(() => {
    during.push(t.processes().length);
    return "ok";
  });
  const runner = t.runner({ spare: true, maxProcesses: 2 });
  await runner.start({ likely: SETUP });
  let used: string | undefined;
  for (const conversation of ["a", "b", "c"]) {
    const spare = () => sessionsOf(t).find((id) => !existsSync(t.transcript(id)));
    await expect.poll(spare, PATIENCE).toBeDefined();
    const expected = spare();
    if (used) expect(sessionsOf(t).sort()).toEqual([used, expected].sort());
    used = (await say(runner, conversation, { conversation })).sessionId;
    expect(used).toBe(expected);
    expect(t.last().history).toBe(conversation);
  }
  expect(during).toEqual([1, 2, 2]);
});

test("a spare with another prompt is not used", async () => {
  const t = await stage();
  const runner = t.runner({ spare: true });
  await runner.start({ likely: SETUP });
  const [spare] = sessionsOf(t);
  const { sessionId } = await say(runner, "hi", { systemPrompt: "Be odd." });
  expect(sessionId).not.toBe(spare);
  expect(t.last().system).toContain("Be odd.");
});

test("close stops runs and waiters, and leaves no process, not even a tool's", async () => {
  const t = await stage(() => [
    { tool: "Bash", input: { command: `sh -c 'echo $$ > ${pidFile}; exec sleep 600'` } },
  ]);
  const pidFile = join(t.scratch, "tool.pid");
  const runner = t.runner({ maxProcesses: 1, tools: ["Bash"], allowedTools: ["Bash"] });
  const runs = [say(runner, "busy"), say(runner, "waiting", { conversation: "b" })];
  await expect.poll(() => readFileSync(pidFile, "utf8"), PATIENCE).toMatch(/\d\n/);
  await runner.close();
  expect(t.processes()).toEqual([]);
  const tool = await inspectProcess(Number(readFileSync(pidFile, "utf8")));
  expect(tool?.commandLine ?? "").not.toContain("600");
  expect(await Promise.all([...runs, say(runner, "late")])).toMatchObject([
    { outcome: "stopped", sessionId: t.last().sessionId },
    { outcome: "stopped" },
    { outcome: "stopped" },
  ]);
  expect(t.model.requests).toHaveLength(1);
});
