import { describe, expect, test } from "vitest";
import { bash, oldestClaude, say, shop, stage } from "../../test/harness.js";

const tokensOf = (requests) => ({
  inputTokens: requests.reduce((sum, { body }) => sum + Math.ceil(body.length / 4), 0),
  outputTokens: requests.length * 10,
});

describe.each([
  ["pinned", {}],
  ["oldest", { command: oldestClaude() }],
])("on the %s CLI, a long run", (_, options) => {
  test("says what it has cost so far, also when it is resumed, stopped or killed", async () => {
    const t = await shop({}, options);
    const { usage: first } = await t.turn();
    expect(first).toMatchObject(tokensOf(t.model.requests));
    // Output tokens cost five times as much.
    const price = first.costUsd / (first.inputTokens + 5 * first.outputTokens);
    await t.restart();

    for (const outcome of ["stopped", "failed"]) {
      const start = t.model.requests.length;
      const stopper = new AbortController();
      const seen = [];
      const asked = [];
      t.calls(bash("touch a"), bash("touch b"));
      const on = (event) => {
        if (event.type === "permission") asked.push(event);
        else if (event.type === "usage") seen.push(event.usage);
        if (seen.length === 1) asked[0]?.respond(false);
        if (seen.length < 2 || event.type !== "usage") return;
        if (outcome === "stopped") stopper.abort();
        else process.kill(t.processes()[0].pid, "SIGKILL");
      };
      const end = await t.turn({ on, signal: stopper.signal });
      const spent = tokensOf(t.model.requests.slice(start, start + 2));
      expect(seen).toMatchObject([tokensOf([t.model.requests[start]]), spent]);
      expect(end).toMatchObject({ outcome, usage: spent });
      for (const { costUsd } of [seen[1], end.usage])
        expect(costUsd).toBeCloseTo(price * (spent.inputTokens + 5 * spent.outputTokens), 8);
    }
  });
});

test("a chat with no tools of the CLI's hears of its cost once another call begins", async () => {
  const t = await stage(({ toolResults }) =>
    toolResults.length ? { fault: "stall" } : [{ send: "x" }],
  );
  const stopper = new AbortController();
  const on = (event) =>
    event.type === "usage" ? stopper.abort() : event.respond?.({ text: "sent" });
  const { events } = await say(t.runner(), "hi", { agent: true, on, signal: stopper.signal });
  expect(events).toMatchObject([
    { type: "tool" },
    { usage: tokensOf(t.model.requests.slice(0, 1)) },
  ]);
});

test("a run says when the CLI has compacted its session, and a workspace keeps its process", async () => {
  const t = await shop();
  await t.shop.start({ report: t.report });
  expect((await t.turn()).compacted).toBeUndefined();
  await t.turn();
  const tooLong = {
    status: 400,
    type: "invalid_request_error",
    message: "prompt is too long: 2000000 tokens > 1000000 maximum",
  };
  const replies = [tooLong];
  t.model.script(({ compacting }) =>
    compacting ? "<summary>Gist</summary>" : (replies.shift() ?? "ok"),
  );
  const { events, ...end } = await t.turn({ activity: true });
  expect(end).toMatchObject({ text: "ok", compacted: true });
  expect(events.filter(({ type }) => type === "compacting")).toMatchObject([
    { done: false },
    { done: true },
  ]);
  const warm = t.processes();
  expect(await t.turn({ input: "compact" })).toMatchObject({
    outcome: "completed",
    compacted: true,
  });
  expect(await t.turn({}, "/clear")).toMatchObject({ text: "ok" });
  expect(t.last().history).toMatch(/Gist.+\/clear/s);
  expect(t.processes()).toEqual(warm);
  expect(t.reports.filter(({ level }) => level === "warn")).toEqual([]);
});

test("a run that has waited for a process can still be stopped before it calls the model", async () => {
  const t = await shop({}, { maxProcesses: 1 });
  const stopper = new AbortController();
  let callsBefore = 0;
  async function beforeInput() {
    callsBefore = t.model.requests.length;
    stopper.abort();
  }
  const ends = await Promise.all([
    say(t.shop, "first"),
    say(t.shop, "second", { conversation: "b", signal: stopper.signal, beforeInput }),
  ]);
  expect(ends).toMatchObject([{ outcome: "completed" }, { outcome: "stopped" }]);
  expect([callsBefore, t.model.requests.length]).toEqual([1, 1]);
});
