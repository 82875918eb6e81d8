import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspectProcess, listProcesses, listWithPs, MARK_VARIABLE } from "@turnkeeper/runner-kit";
import { expect, onTestFinished, test } from "vitest";
import { bash, bundle, say, stage } from "../../test/harness.js";

const BASH = { tools: ["Bash"], allowedTools: ["Bash"] };
const SLOW = { timeout: 60_000 };
const allow = (event) => event.respond?.(event.type === "permission" || undefined);

/** A command that starts sleepers in each way of getting loose, and then sleeps itself. */
async function scene() {
  const t = await stage();
  const file = join(t.scratch, "pids");
  const sleeper = `/bin/sh -c 'echo $$ >> ${file}; exec /bin/sleep 600'`;
  const command = [
    `setsid -f ${sleeper}`,
    `(env -i ${sleeper} &)`,
    `(trap '' TERM; setsid -f ${sleeper})`,
    sleeper,
  ].join("\n");
  const pids = () =>
    existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(Number) : [];
  async function alive() {
    const found = await Promise.all(pids().map(inspectProcess));
    return pids().filter((_, index) => found[index]?.commandLine);
  }
  onTestFinished(async () => {
    for (const pid of await alive()) process.kill(pid, "SIGKILL");
  });
  const started = (count = 4) => expect.poll(() => pids().length, SLOW).toBe(count);
  return { ...t, sleeper, command, pids, alive, started };
}

/** Starts the command in a first turn, by a runner in another process. */
async function startBot(t) {
  t.calls(bash(t.command));
  const program = await bundle(
    `import { claudeCli } from "@turnkeeper/claude-cli";
    const input = [{ type: "text", text: "go" }];
    const request = { conversation: "a", systemPrompt: "", tools: [], input };
    for await (const event of claudeCli(JSON.parse(process.argv[2])).run(request)) event.respond?.(true);`,
    t.scratch,
  );
  const options = JSON.stringify({ ...t.pinned, ...BASH, dir: t.dir, spare: false });
  const bot = spawn(process.execPath, [program, options], { env: { PATH: process.env.PATH } });
  onTestFinished(() => void bot.kill("SIGKILL"));
  await t.started();
  const [{ pid: cli }] = t.processes();
  const children = (await listProcesses()).filter(({ parent }) => parent === bot.pid);
  return { bot, cli, reaper: children.find(({ pid }) => pid !== cli).pid };
}

/** Which sleepers are alive when the conversation's next run, in a new session, reaches the model. */
async function aliveInNextRun(t) {
  let alive: number[];
  t.model.script(async () => {
    alive = await t.alive();
    return "ok";
  });
  await say(t.runner(), "again");
  return alive;
}

test("a killed CLI's commands have ended when its run does, and another CLI's have not", async () => {
  const t = await scene();
  const runner = t.runner(BASH);
  t.calls(bash(`setsid -f ${t.sleeper}`));
  const other = await say(runner, "go", { conversation: "b", on: allow });
  await t.started(1);
  t.calls(bash(t.command));
  const run = say(runner, "go", { calls: true, on: allow });
  await t.started(5);
  process.kill(t.processes().find(({ sessionId }) => sessionId !== other.sessionId).pid, "SIGKILL");
  expect((await run).failure).toBe("crashed");
  expect(await t.alive()).toEqual(t.pids().slice(0, 1));
  // What a finished call started on purpose outlives a process that ends in good order.
  await runner.close();
  expect(await t.alive()).toEqual(t.pids().slice(0, 1));
});

test("a stop ends what the running command has detached, and spares what an earlier one did", async () => {
  const t = await scene();
  t.calls(bash(`setsid -f ${t.sleeper}; sleep 1.1`), bash(t.command));
  const stop = new AbortController();
  const run = say(t.runner(BASH), "go", { calls: true, signal: stop.signal, on: allow });
  await t.started(5);
  stop.abort();
  expect((await run).outcome).toBe("stopped");
  expect(await t.alive()).toEqual(t.pids().slice(0, 1));
});

test("the commands end with a killed bot and CLI, though no runner follows", async () => {
  const t = await scene();
  const { bot, cli } = await startBot(t);
  bot.kill("SIGSTOP");
  process.kill(cli, "SIGKILL");
  bot.kill("SIGKILL");
  await expect.poll(t.alive, SLOW).toEqual([]);
});

test.each(["run", "start"])("the next %s ends them if the reaper was killed too", async (next) => {
  const t = await scene();
  const { bot, cli, reaper } = await startBot(t);
  for (const pid of [reaper, bot.pid, cli]) process.kill(pid, "SIGKILL");
  await once(bot, "exit");
  expect(await t.alive()).toHaveLength(4);
  if (next === "start") await t.runner().start();
  expect(next === "start" ? await t.alive() : await aliveInNextRun(t)).toEqual([]);
});

test("the next run ends those of a bot that is frozen", async () => {
  const t = await scene();
  const { bot } = await startBot(t);
  bot.kill("SIGSTOP");
  expect(await aliveInNextRun(t)).toEqual([]);
});

test("ps, which macOS goes by, lists a process as /proc does", async () => {
  const env = { [MARK_VARIABLE]: "a-mark" };
  const { pid, stdout } = spawn("/bin/sh", ["-c", "echo; read line"], { detached: true, env });
  onTestFinished(() => void process.kill(pid));
  // A process shows its environment only once its program is loaded.
  await once(stdout, "data");
  for (const list of [listProcesses, listWithPs])
    expect((await list()).find((listed) => listed.pid === pid)).toEqual({
      pid,
      parent: process.pid,
      group: pid,
      startedAt: expect.closeTo(performance.now(), -5),
      environment: expect.stringContaining(`${MARK_VARIABLE}=a-mark`),
    });
});
