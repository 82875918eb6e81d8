import { expect, test } from "vitest";
import { scriptedRunner } from "./runner.js";

async function events(runner, request = {}, onEvent = () => {}) {
  const seen = [];
  const input = [{ type: "text", text: "Hi" }];
  const base = { conversation: "c", systemPrompt: "", tools: [], input };
  for await (const event of runner.run({ ...base, ...request })) {
    seen.push(event);
    onEvent(event);
  }
  return seen;
}

test("a script's steps become events, and the end has the last message alone", async () => {
  const runner = scriptedRunner(async ({ draft, write, activity, call, ask }) => {
    draft("Le");
    write("Let me see.");
    activity("Read");
    return `${(await call("order", { id: 1 })).text}, ${await ask("Bash")}`;
  });
  const respond = (event) => event.respond?.(event.type === "tool" ? { text: "shipped" } : true);
  const all = await events(runner, { drafts: true, activity: true }, respond);
  expect(all.map(({ type }) => type).join(" ")).toBe(
    "draft text activity tool permission text end",
  );
  expect(all.at(-1)).toMatchObject({ outcome: "completed", text: "shipped, true" });
  const unasked = await events(runner, {}, respond);
  expect(unasked.map(({ type }) => type).join(" ")).toBe("text tool permission text end");
});

test("a session is resumed until it is forgotten, and drops an input that was refused", async () => {
  const runner = scriptedRunner(({ input }) =>
    input === "/compact" ? { outcome: "failed", failure: "refusal" } : "Hello",
  );
  const { sessionId } = (await events(runner)).at(-1);
  await events(runner, { sessionId, input: "compact" });
  await runner.close();
  await events(runner, { sessionId });
  expect(runner.requests[2].history.map(({ text }) => text)).toEqual(["Hi", "Hello"]);
  await runner.forget("c");
  expect(await events(runner, { sessionId })).toMatchObject([{ failure: "session-missing" }]);
});

test.each(["signal", "close", "endsRun"])("%s ends the run and its script", async (how) => {
  const stop = new AbortController();
  let wentOn = false;
  const runner = scriptedRunner(async ({ call }) => {
    await call("message");
    wentOn = true;
  });
  const all = await events(runner, { signal: stop.signal }, (event) => {
    if (how === "signal") stop.abort();
    if (how === "close") runner.close();
    event.respond?.({ text: "", endsRun: how === "endsRun" });
  });
  expect(all.at(-1).outcome).toBe(how === "endsRun" ? "completed" : "stopped");
  expect(wentOn).toBe(false);
});

test("a script that throws is a crash", async () => {
  const runner = scriptedRunner(() => {
    throw new Error("Oops");
  });
  expect(await events(runner)).toMatchObject([{ failure: "crashed", detail: "Oops" }]);
});
