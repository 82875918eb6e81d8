import { randomUUID } from "node:crypto";
import type { RunEvent } from "@turnkeeper/core/adapter";
import { describe, expect, test } from "vitest";
import { describeCalls, describeSteering } from "./runner-calls.js";
import { type ModelMove, openScene, type RunnerSetup } from "./runner-scene.js";

export type { ModelMove, ModelView, RunnerFixture, RunnerSetup } from "./runner-scene.js";

const CALL: ModelMove = { text: "Let me look.", next: { call: "lookup", input: { id: 7 } } };

/** The suite that every Runner passes. What is optional in the port is checked only where it is offered. */
export function describeRunner(name: string, setup: RunnerSetup): void {
  describe(`${name} as a Runner`, () => {
    describe("a run", () => describeRuns(setup));
    describe("a call of its own tool", () => describeCalls(setup));
    describe("steering", () => describeSteering(setup));
    describe("a session", () => describeSessions(setup));
    describe("a stop", () => describeStops(setup));
    describe("an optional capability", () => describeCapabilities(setup));
  });
}

function describeRuns(setup: RunnerSetup): void {
  test("gives texts and calls in order, and the model gets each result", async () => {
    const { runner, plan, run, views } = await openScene(setup);
    plan(CALL, { text: "It has shipped." });
    const on = (event: RunEvent): unknown =>
      event.type === "tool" && event.respond({ text: "shipped" });
    expect(await run("Where is it?", { on, activity: true })).toMatchObject({
      outcome: "completed",
      text: "It has shipped.",
      sessionId: expect.any(String),
      events: [
        { type: "text", text: "Let me look." },
        { type: "tool", name: "lookup", input: { id: 7 } },
        { type: "text", text: "It has shipped." },
      ],
    });
    expect(views.map(({ toolResult }) => toolResult)).toEqual([undefined, "shipped"]);
    expect(runner.health?.()).toBeUndefined();
  });

  test("ends at a result with endsRun, without another call of the model", async () => {
    const { plan, run, views } = await openScene(setup);
    plan(CALL);
    const on = (event: RunEvent): unknown =>
      event.type === "tool" && event.respond({ text: "done", endsRun: true });
    expect(await run("Where is it?", { on })).toMatchObject({
      outcome: "completed",
      sessionId: expect.any(String),
    });
    expect(views).toHaveLength(1);
  });

  test("asks before a tool of its own, and tells of activity only if asked", async ({ skip }) => {
    const { fixture, plan, run } = await openScene(setup);
    if (!fixture.ownTool) skip();
    const on = (event: RunEvent): unknown => event.type === "permission" && event.respond(false);
    for (const activity of [false, true]) {
      plan({ text: "May I?", next: "own-tool" }, { text: "Then not." });
      const { events } = await run("Do it.", { on, activity });
      const tells = activity && events.some(({ type }) => type === "activity");
      expect(events).toMatchObject([
        { type: "text", text: "May I?" },
        ...(tells ? [{ type: "activity", tool: fixture.ownTool }] : []),
        { type: "permission", tool: fixture.ownTool },
        { type: "text", text: "Then not." },
      ]);
    }
  });

  test("that fails ends without a throw or a text, and the earlier session goes on", async () => {
    const { plan, run, views } = await openScene(setup);
    const { sessionId } = await run("<old>");
    // A runner may try again, perhaps with another model.
    plan(...Array.from({ length: 20 }, (): ModelMove => ({ next: "fail" })));
    expect(await run("<new>")).toMatchObject({
      outcome: "failed",
      detail: expect.any(String),
      events: [],
    });
    plan();
    expect(await run("<back>", { sessionId })).toMatchObject({ outcome: "completed", sessionId });
    expect(views.at(-1)?.history.match(/<(old|new|back)>/g)).toEqual(["<old>", "<back>"]);
  });
}

function describeSessions(setup: RunnerSetup): void {
  test("has its own history, until its conversation is forgotten", async () => {
    const { runner, plan, run, views } = await openScene(setup);
    plan({ text: "<reply>" });
    const a = { sessionId: (await run("<a>")).sessionId };
    const b = { conversation: "b", sessionId: (await run("<b>", { conversation: "b" })).sessionId };
    expect(views.at(-1)?.history).not.toContain("<a>");
    await run("<again>", a);
    expect(views.at(-1)?.history).toMatch(/<a>.*<reply>.*<again>/s);
    await runner.forget("a");
    expect(await run("<gone>", a)).toMatchObject({ failure: "session-missing" });
    await run("<kept>", b);
    expect(views.at(-1)?.history).toMatch(/<b>.*<kept>/s);
  });

  test("that is unknown is missing, and the model is not called", async () => {
    const { runner, run, views } = await openScene(setup);
    for (const sessionId of [randomUUID(), "no such session"]) {
      const end = await run("Hello", { sessionId });
      expect(end).toMatchObject({ outcome: "failed", failure: "session-missing" });
      expect(end.sessionId).toBeUndefined();
    }
    expect(views).toEqual([]);
    expect(runner.health?.()).toBeUndefined();
  });

  test("outlives a restart, and is not reported as lacking anything", async ({ skip }) => {
    const scene = await openScene(setup);
    if (!scene.fixture.reopen) skip();
    const { sessionId = "" } = await scene.run("<one>");
    const before = Date.now();
    await scene.run("<two>", { sessionId });
    const after = Date.now();
    await scene.restart();
    const last = await scene.runner.lastInput?.(sessionId, new AbortController().signal);
    if (last) {
      expect(last.answered).toBe(true);
      expect(last.at).toBeGreaterThanOrEqual(before);
      expect(last.at).toBeLessThanOrEqual(after);
    }
    await scene.run("<three>", { sessionId });
    expect(scene.views.at(-1)?.history).toMatch(/<one>.*<two>.*<three>/s);
  });
}

function describeStops(setup: RunnerSetup): void {
  const waitAfter = (act: () => unknown) => (): ModelMove => {
    setTimeout(act);
    return { next: "wait" };
  };

  test("comes from the signal, or from leaving the loop, and the session goes on", async () => {
    const { runner, plan, request, run, views } = await openScene(setup);
    const { sessionId } = await run("<one>");
    const early = await run("<early>", { sessionId, signal: AbortSignal.abort() });
    expect(early.outcome).toBe("stopped");
    expect(views).toHaveLength(1);

    const stopper = new AbortController();
    plan(waitAfter(() => stopper.abort()));
    const stopped = await run("<stopped>", { sessionId, signal: stopper.signal });
    expect(stopped.outcome).toBe("stopped");

    plan(CALL);
    for await (const { type } of runner.run(request("<left>", { sessionId })))
      if (type === "tool") break;
    expect(await run("<next>", { sessionId })).toMatchObject({ outcome: "completed", text: "ok" });
    expect(views).toHaveLength(4);
    expect(views.at(-1)?.history).toMatch(stopped.sessionId ? /<one>.*<stopped>/s : /<one>/);
  });

  test("comes from close, and one conversation's wait holds up no other", async () => {
    const { runner, plan, run } = await openScene(setup);
    let waiting: ReturnType<typeof run> | undefined;
    await new Promise((called) => {
      plan(waitAfter(() => called(undefined)));
      waiting = run("Think hard.");
    });
    expect(await run("Hello", { conversation: "b" })).toMatchObject({ outcome: "completed" });
    await runner.close();
    expect((await waiting)?.outcome).toBe("stopped");
  });
}

function describeCapabilities(setup: RunnerSetup): void {
  test("claims no profile, file or background work that the conversation lacks", async () => {
    const { runner, run } = await openScene(setup);
    const end = await run("Hello", { agent: true });
    expect(end.background ?? []).toEqual([]);
    for (const name of ["no such profile", "constructor"])
      expect(runner.profile?.(name)).toBeUndefined();
    if (runner.readFile)
      for (const path of ["no such file", process.execPath])
        await expect(runner.readFile({ conversation: "a" }, path, 2 ** 30)).rejects.toThrow();
    if (runner.awaitBackground)
      expect(await runner.awaitBackground("b", new AbortController().signal)).toBe("lost");
  });

  test("uses the input of a run that finds no turn to adopt", async () => {
    const { run, views } = await openScene(setup);
    const { sessionId } = await run("<one>", { agent: true });
    const end = await run("<two>", { sessionId, agent: true, adopt: true });
    expect(end).toMatchObject({ outcome: "completed", text: "ok", sessionId });
    expect(views.at(-1)?.history).toMatch(/<one>.*<two>/s);
  });

  test("forgets a session that began before `from` and went on after it", async () => {
    const { runner, run } = await openScene(setup);
    const { sessionId } = await run("<old>");
    const from = Date.now();
    await run("<erased>", { sessionId });
    await runner.forget("a", { from, before: Date.now() + 1, messages: [] });
    expect(await run("<gone>", { sessionId })).toMatchObject({ failure: "session-missing" });
  });

  test("forgets a session that began before a given time, though it went on after it", async () => {
    const { runner, run } = await openScene(setup);
    const { sessionId } = await run("<old>");
    const before = Date.now() + 1;
    await run("<new>", { sessionId });
    await runner.forget("a", { before });
    expect(await run("<gone>", { sessionId })).toMatchObject({ failure: "session-missing" });
  });
}
