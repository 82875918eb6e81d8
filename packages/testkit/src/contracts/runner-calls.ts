import type { RunEvent } from "@turnkeeper/core/adapter";
import { expect, test } from "vitest";
import { type ModelMove, openScene, type RunnerSetup } from "./runner-scene.js";

const OWN_TOOL: ModelMove = { text: "On it.", next: "own-tool" };
const LOOKUP: ModelMove = { next: { call: "lookup", input: { id: 7 } } };

function allow(event: RunEvent): void {
  if (event.type === "permission") event.respond(true);
  else if (event.type === "tool") event.respond({ text: "shipped" });
  else if (event.type === "call" || event.type === "call-ended" || event.type === "step")
    event.respond();
}

export function describeCalls(setup: RunnerSetup): void {
  test("is reported before it runs and before the model hears of it", async ({ skip }) => {
    const { fixture, plan, run, views } = await openScene(setup);
    if (!fixture.ownToolRuns) skip();
    plan(OWN_TOOL, LOOKUP);
    const seen: unknown[] = [];
    const on = (event: RunEvent): void => {
      if ("respond" in event) seen.push([event.type, fixture.ownToolRuns?.(), views.length]);
      allow(event);
    };
    const { events } = await run("Do it.", { calls: true, on });
    expect(seen).toEqual([
      ["call", 0, 1],
      ["permission", 0, 1],
      ["call-ended", 1, 1],
      ["tool", 1, 2],
    ]);
    const id = events.find((event) => event.type === "call")?.id;
    expect(events.slice(0, 4)).toMatchObject([
      { type: "text", text: "On it." },
      { id: expect.any(String), tool: fixture.ownTool, readOnly: false },
      { call: id },
      { id, outcome: "done", result: expect.any(String) },
    ]);
  });

  test("does not run if it is refused, denied or never answered", async ({ skip }) => {
    const { fixture, plan, run, views } = await openScene(setup);
    if (!fixture.ownToolRuns) skip();
    plan(OWN_TOOL, OWN_TOOL, OWN_TOOL);
    const stopper = new AbortController();
    const on = (event: RunEvent): void => {
      if (event.type === "permission") event.respond(false);
      else if (event.type === "call" && views.length === 1) event.respond("<skipped>");
      else if (event.type === "call" && views.length === 3) stopper.abort();
      else allow(event);
    };
    const { outcome, events } = await run("Do it.", { calls: true, signal: stopper.signal, on });
    expect(outcome).toBe("stopped");
    expect(events.filter(({ type }) => type === "call-ended")).toMatchObject([
      { outcome: "denied" },
      { outcome: "denied" },
    ]);
    expect(views[1]?.toolResult).toContain("<skipped>");
    expect(fixture.ownToolRuns?.()).toBe(0);
  });
}

export function describeSteering(setup: RunnerSetup): void {
  test("reaches the next model call, and stays in the session once", async ({ skip }) => {
    const { fixture, plan, run, views } = await openScene(setup);
    if (!fixture.steers) skip();
    plan(LOOKUP, LOOKUP);
    const on = (event: RunEvent): void =>
      event.type === "step" && views.length === 2
        ? event.respond([{ type: "text", text: "<steered>" }])
        : allow(event);
    const { sessionId } = await run("<first>", { steering: true, on });
    await run("<next>", { sessionId, steering: true });
    expect(views.map(({ history }) => history.match(/<(first|steered|next)>/g)?.join(""))).toEqual([
      "<first>",
      "<first>",
      "<first><steered>",
      "<first><steered><next>",
    ]);
  });

  test("is not offered when no model call follows", async ({ skip }) => {
    const { fixture, plan, run } = await openScene(setup);
    if (!fixture.steers) skip();
    plan(LOOKUP);
    const on = (event: RunEvent): void =>
      event.type === "tool" ? event.respond({ text: "done", endsRun: true }) : allow(event);
    const { events } = await run("Where is it?", { steering: true, on });
    expect(events.map(({ type }) => type)).toEqual(["tool"]);
  });
}
