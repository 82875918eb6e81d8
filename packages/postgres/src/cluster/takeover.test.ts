import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { compile, readmeExample } from "../../../sqlite/test/program.js";
import { postgres } from "../index.js";

/** A node that leads when it can, keeps each hold, and appends to it without a break. */
const NODE = `
  import { setTimeout as sleep } from "node:timers/promises";
  import { postgres } from "@turnkeeper/postgres";
  const machine = process.argv[2];
  const store = postgres(process.env.DATABASE_URL, { machine });
  await store.start({ report: ({ event }) => console.log(event), async onForgotten() {} });
  const stop = new AbortController().signal;
  store.lead("telegram:1")(async (signal) => {
    console.log("leads");
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    console.log("stepped down");
  }, stop);
  store.work("telegram:1", async (hold) => {
    console.log("holds", hold.entries.length);
    try {
      for (let count = 1; ; count++) {
        await hold.append([{ type: "said", at: 1, reply: count, text: machine }]);
        console.log("wrote", count);
        await sleep(2);
      }
    } catch {
      console.log("refused", hold.lost.aborted);
      return { checkpoint: { seq: 1, state: "stale" } };
    }
  }, stop);
  console.log("started");`;

const A = "telegram:1:a";
const prompt = { type: "prompt", at: 1, id: "p", text: "hi" };

describe.runIf(postgresForTests("the PostgreSQL takeover tests"))("nodes in processes", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let program: Awaited<ReturnType<typeof compile>>;
  beforeAll(async () => {
    [server, program] = await Promise.all([startPostgres(), compile("postgres", NODE)]);
  });
  afterAll(async () => {
    program.remove();
    await server.close();
  });

  /** `first` leads and holds `A`; `second` stands by. */
  async function twoNodes() {
    const env = { DATABASE_URL: await server.createDatabase() };
    const store = postgres(env.DATABASE_URL);
    onTestFinished(() => store.close());
    const first = program.start({ args: ["first"], env });
    await store.record(A, "1", prompt);
    await Promise.all([first.line("leads"), first.line("wrote")]);
    const second = program.start({ args: ["second"], env });
    await second.line("started");
    return { store, first, second };
  }

  const written = (node) => node.lines.filter((line) => line.startsWith("wrote")).length;
  const writesAgain = (node, before = written(node)) =>
    vi.waitUntil(() => written(node) > before + 5, { timeout: 60_000 });

  /** Checks that each writer's appends are there once and in order, and returns the writers. */
  async function writers(store) {
    const runs = [];
    for (const { text, reply } of await store.read(A, { types: ["said"] })) {
      if (runs.at(-1)?.text !== text) runs.push({ text, count: 0 });
      expect(reply).toBe(++runs.at(-1).count);
    }
    return runs.map(({ text }) => text);
  }

  test("after kill -9, another takes the lead and the hold", async () => {
    const { store, first, second } = await twoNodes();
    expect(second.lines).toEqual(["started"]);
    first.child.kill("SIGKILL");
    await first.ended;
    await Promise.all([second.line("leads"), second.line("wrote")]);
    expect(Number((await second.line("holds")).split(" ")[1])).toBeGreaterThan(written(first));
    expect(await writers(store)).toEqual(["first", "second"]);
  });

  test("a paused node blocks nobody, and cannot write when it wakes", async () => {
    const { store, first, second } = await twoNodes();
    first.child.kill("SIGSTOP");
    expect(await store.record(A, "2", prompt)).toBe(true);
    await Promise.all([second.line("leads"), second.line("wrote")]);
    first.child.kill("SIGCONT");
    expect(await first.line("refused")).toBe("refused true");
    await first.line("stepped down");
    await writesAgain(second);
    expect(await writers(store)).toEqual(["first", "second"]);
    expect((await store.load(A)).checkpoint).toBeUndefined();
  });

  test("holds last through a database restart and a crash, with each append once", async () => {
    const { store, first, second } = await twoNodes();
    for (const crash of [false, true]) {
      await server.restart({ crash, downMs: 500 });
      await writesAgain(first);
    }
    await first.line("database-back");
    await store.record("telegram:1:b", "1", prompt);
    const holds = () =>
      [...first.lines, ...second.lines].filter((line) => line.startsWith("holds"));
    await vi.waitFor(() => expect(holds()).toEqual(["holds 1", "holds 1"]), { timeout: 60_000 });
    expect(await writers(store)).toEqual(["first"]);
    expect(first.lines.filter((line) => line.startsWith("refused"))).toEqual([]);
  });

  test("the README's example runs", async () => {
    const example = await compile("postgres", readmeExample("postgres"));
    onTestFinished(example.remove);
    const run = example.start({ env: { DATABASE_URL: await server.createDatabase() } });
    expect(await run.ended).toEqual({ code: 0, stderr: "" });
    expect(run.lines).toEqual(["node-1 holds telegram:42:1001"]);
  });
});
