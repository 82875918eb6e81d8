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

test("a script asks, plans and reports, if the request wants an agent", async () => {
  let answers = [];
  const runner = scriptedRunner(async ({ question, plan, permission, tasks, usage }) => {
    tasks([{ title: "Fix", status: "running" }]);
    usage({ costUsd: 1 });
    answers = [
      await question("Which?", ["A", { label: "B" }]),
      await plan("Do it"),
      await permission("Bash", {}, ["Bash(ls *)"]),
    ];
  });
  const replies = { question: ["B"], plan: [false, "Less"], permission: [true, { always: true }] };
  const respond = (event) => event.respond?.(...replies[event.type]);
  expect(await events(runner, { agent: true }, respond)).toMatchObject([
    { type: "tasks" },
    { type: "usage", usage: { costUsd: 1 } },
    { choices: [{ label: "A" }, { label: "B" }], multiple: false },
    { type: "plan", text: "Do it" },
    { rules: ["Bash(ls *)"] },
    { type: "end" },
  ]);
  const allowed = { allowed: true, always: true };
  expect(answers).toEqual(["B", { approved: false, feedback: "Less" }, allowed]);
  expect(await events(runner, {}, respond)).toHaveLength(2);
  expect(answers).toEqual([undefined, { approved: false }, allowed]);
});

test("background work ends with a turn or without one, or is lost", async () => {
  const runner = scriptedRunner(({ input }) =>
    input === "Hi" ? { outcome: "completed", background: ["tests"] } : "Compacted",
  );
  const end = async (request) => (await events(runner, { agent: true, ...request })).at(-1);
  const wait = (signal = new AbortController().signal) => runner.awaitBackground("c", signal);
  expect(await wait()).toBe("lost");
  await end();
  expect((await end({ input: "compact" })).background).toEqual(["tests"]);
  const stop = new AbortController();
  const [given, waiting] = [wait(stop.signal), wait()];
  stop.abort();
  await expect(given).rejects.toThrow("aborted");
  runner.finishBackground(() => "They pass.");
  expect(await waiting).toBe("turn");
  const adopted = await end({ adopt: true });
  expect([adopted.text, adopted.background]).toEqual(["They pass.", undefined]);
  expect(() => runner.finishBackground()).toThrow("No work goes on");

  await end();
  runner.finishBackground();
  expect(await wait()).toBe("done");
  await end();
  await runner.close();
  expect(await wait()).toBe("lost");
});

test("files are read up to a limit, and saved without overwriting", async () => {
  const runner = scriptedRunner(() => "", { files: { "inbox/a": "hi" } });
  const where = { conversation: "c" };
  await expect(runner.readFile(where, "inbox/a", 1)).rejects.toThrow("over 1 bytes");
  await expect(runner.readFile(where, "b", 9)).rejects.toThrow("no file");
  expect(await runner.saveFile(where, "a", await runner.readFile(where, "inbox/a", 2))).toBe(
    "inbox/a",
  );
  expect(await runner.saveFile(where, "a", Uint8Array.of(1))).toBe("inbox/2-a");
});

test("forgetting what came before a time spares a later session", async () => {
  const runner = scriptedRunner(() => "Hello");
  await events(runner);
  await runner.forget("c", { before: 1 });
  expect(runner.sessions.size).toBe(1);
  expect(runner.forgotten).toEqual([{ conversation: "c", before: 1 }]);
});

test("forget takes only the named message's files, and the sessions of its time", async () => {
  const runner = scriptedRunner(() => "ok");
  const save = (message) => runner.saveFile({ conversation: "a", message }, "x", Uint8Array.of(1));
  const [, kept] = [await save("1"), await save("2")];
  const input = [{ type: "text", text: "hi" }];
  for await (const _ of runner.run({ conversation: "a", systemPrompt: "", tools: [], input }));
  const later = Date.now() + 1;
  await runner.forget("a", { from: later, before: later + 1, messages: ["1"] });
  expect([[...runner.files.keys()], runner.sessions.size]).toEqual([[kept], 1]);
});
