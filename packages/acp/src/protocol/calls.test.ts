import { describe, expect, test } from "vitest";
import { run, stage } from "../../test/stage.js";

const COMMAND = { rawInput: { command: "make deploy", description: "Deploys" } };

function allow(event) {
  if (event.type === "permission") event.respond(true, { always: true });
  else if (event.type === "tool") event.respond({ text: "found" });
  else event.respond?.();
}

async function play(moves, options = {}, runnerOptions = {}) {
  const t = await stage();
  t.plan(...moves);
  const runner = t.runner(runnerOptions);
  const end = await run(runner, "Go", { calls: true, activity: true, on: allow, ...options });
  const events = end.events.filter(({ type }) => type !== "text");
  return { ...t, runner, end, events, result: t.views[1]?.toolResult };
}

describe("a call of the agent's own tool", () => {
  test("that asks is held, shown and allowed only once, whatever the chat grants", async () => {
    const { events, result } = await play([{ own: COMMAND }]);
    const view = { kind: "command", command: "make deploy", options: {} };
    const id = events[1].id;
    expect(events).toMatchObject([
      { type: "activity", step: "Running a command" },
      { type: "call", tool: "execute", unheld: false, readOnly: false, view },
      { type: "permission", call: id, view, rules: ["execute(make deploy)"] },
      { type: "call-ended", id, outcome: "done" },
    ]);
    expect(result).toBe("allow_once");
  });

  test.each([
    ["refused", { on: (event) => event.respond?.("No.") }],
    [
      "denied",
      { on: (event) => (event.type === "permission" ? event.respond(false) : allow(event)) },
    ],
    ["made while planning", { mode: "plan" }],
  ])("is rejected if it is %s", async (_, options) => {
    const { events, result } = await play([{ own: COMMAND }], options);
    expect(events.filter(({ type }) => type === "call-ended")).toMatchObject([
      { outcome: "denied" },
    ]);
    expect(result).toBe("reject_once");
  });

  test("is granted only by the rule for that very command", async () => {
    const longer = { rawInput: { command: "make deploy; rm -r ." } };
    const rules = ["execute(make deploy)"];
    const { events } = await play([{ own: COMMAND }, { own: longer }], { rules });
    const asked = events.filter(({ type }) => type === "permission");
    expect(asked.map(({ granted }) => granted)).toEqual([true, false]);
  });

  test("that does not ask is recorded as unheld", async () => {
    const { events } = await play([{ own: { ...COMMAND, asks: false } }]);
    expect(events.slice(1)).toMatchObject([{ type: "call", unheld: true }, { outcome: "done" }]);
  });

  test("that asks twice needs two answers", async () => {
    const own = { ...COMMAND, toolCallId: "same" };
    const { events } = await play([{ own: { ...own, ends: false } }, { own }]);
    const asked = events.filter(({ type }) => type === "permission");
    expect(asked.map(({ call }) => call)).toEqual([events[1].id, undefined]);
  });

  test("cannot pass for one of the request's tools by its title", async () => {
    const ours = { title: "chat_lookup", kind: "other" };
    const { events, views } = await play([{ own: ours }, { own: { title: "chat_lookup" } }]);
    expect(views[1].toolResult).toBe("allow_once");
    expect(events.filter(({ type }) => type === "permission")).toMatchObject([{ tool: "execute" }]);
  });
});

describe("the request's tools", () => {
  test("reach an agent without HTTP through stdio", async () => {
    const call = { name: "lookup", arguments: { id: 7 } };
    const { events, result } = await play([{ call }], {}, { env: { CAPABILITIES: "{}" } });
    expect(events).toMatchObject([{ type: "tool", name: "lookup", input: { id: 7 } }]);
    expect(result).toBe("found");
  });

  test("need the secret of their own session", async () => {
    const { runner, views } = await play([]);
    await run(runner, "Go", { conversation: "b" });
    const [a, b] = views.map(({ server }) => server);
    const status = async (authorization) =>
      (await fetch(a.url, { method: "POST", headers: { authorization } })).status;
    expect([await status(""), await status(b.headers[0].value)]).toEqual([401, 401]);
    expect(await status(a.headers[0].value)).not.toBe(401);
  });

  test("that end a run are known to have succeeded in the next", async () => {
    const on = (event) => event.respond?.({ text: "Sent.", endsRun: true });
    const { runner, views, end } = await play([{ call: { name: "lookup" } }], { on });
    await run(runner, "More", { sessionId: end.sessionId });
    expect(views[1].prompt[0].text).toContain("Your last call of lookup succeeded");
  });
});
