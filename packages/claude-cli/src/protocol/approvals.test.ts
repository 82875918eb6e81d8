import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, oldestClaude, shop, write } from "../../test/harness.js";

const answering = (type, answer) => (event) =>
  event.type === type ? answer(event) : event.type === "tool" && event.respond({ text: "sent" });

describe("a rule", () => {
  test.each([
    ["pinned", {}],
    ["oldest", { command: oldestClaude() }],
  ])(
    "holds at once and after a restart, until it is revoked, on the %s CLI",
    async (_, options) => {
      const t = await shop({}, options);
      const calls = (name) => [bash("git init -q one"), bash("node -e '(1)'"), write(name)];
      t.calls(...calls("a"), ...calls("b"));
      const on = answering("permission", (event) => event.respond(true, { always: true }));
      const rules = (await t.turn({ on })).of("permission").flatMap((event) => event.rules);
      expect(rules).toEqual(["Bash(git init *)", expect.stringContaining("node -e"), "Edit(./**)"]);

      await t.restart();
      t.calls(...calls("c"));
      expect((await t.turn({ rules })).of("permission")).toEqual([]);
      const warm = t.processes();
      t.calls(...calls("d"));
      const revoked = await t.turn({ rules: rules.slice(0, 1) });
      expect(revoked.of("permission").map(({ tool }) => tool)).toEqual(["Bash", "Write"]);
      t.calls(bash("git init -q two"));
      expect((await t.turn()).of("permission")).toHaveLength(1);
      expect(t.processes()).toEqual(warm);
      expect(readdirSync(t.workspace).sort()).toEqual(["a", "b", "c", "one"]);
    },
  );

  test("is not offered where it would not work, and a denial's reason reaches the model", async () => {
    const t = await shop();
    const results = t.calls(write(".claude/settings.json", "{}"));
    const on = answering("permission", (event) => event.respond(false, { reason: "Not today." }));
    const [asked] = (await t.turn({ on, rules: ["Edit(./**)"] })).of("permission");
    expect(asked.rules).toBeUndefined();
    expect(results).toEqual([expect.stringContaining("Not today.")]);
  });
});

test("the mode is the request's, or else the profile's, on one process", async () => {
  const t = await shop({ permissionMode: "acceptEdits" });
  const asked = [];
  for (const [index, mode] of [undefined, "ask", "plan", undefined].entries()) {
    t.calls(write(`file${index}`));
    asked.push((await t.turn({ mode })).of("permission").length);
  }
  expect(asked).toEqual([0, 1, 1, 0]);
  expect(readdirSync(t.workspace)).toEqual(["file0", "file3"]);
});

test("questions come one at a time, and none after one that nobody answered", async () => {
  const t = await shop();
  const options = ["A", "B"].map((label) => ({ label, description: `Take ${label}` }));
  const questions = ["One?", "Two?", "Three?", "Four?"].map((question) => ({
    question,
    header: "Pick",
    multiSelect: question === "Two?",
    options,
  }));
  const results = t.calls({ tool: "AskUserQuestion", input: { questions } });
  const answers = ["my own words", "A, B"];
  const on = answering("question", (event) => {
    event.respond(answers.shift());
    event.respond("a second press");
  });
  expect((await t.turn({ on })).of("question")).toMatchObject([
    { text: "One?", choices: options, multiple: false },
    { text: "Two?", multiple: true },
    { text: "Three?" },
  ]);
  expect(results[0]).toMatch(/One\?"="my own words.+Two\?"="A, B/s);
  expect(results[0]).not.toContain("second press");

  t.calls({ tool: "AskUserQuestion", input: { questions } });
  expect((await t.turn({ agent: false })).events).toMatchObject([{ type: "permission" }, {}]);
});

test("a plan is sent back, then approved, and its file goes with the conversation", async () => {
  const t = await shop({ permissionMode: "acceptEdits" });
  const exit = { tool: "ExitPlanMode", input: {} };
  await t.turn({ mode: "plan" });
  const [file] = /\/[^ ]+\/plans\/[\w-]+\.md/.exec(t.last().body);
  const results = t.calls(
    { send: "Planning." },
    write(file, "PLAN-WORDS"),
    exit,
    exit,
    write("done"),
  );
  const verdicts = [[false, "Add tests."], [true]];
  const on = answering("plan", (event) => event.respond(...verdicts.shift()));
  const end = await t.turn({ mode: "plan", on });
  expect(end.events.filter(({ respond }) => respond)).toMatchObject([
    { type: "tool" },
    { type: "plan", text: "PLAN-WORDS" },
    { type: "plan", text: "PLAN-WORDS" },
  ]);
  expect(results[2]).toContain("Add tests.");
  await t.shop.forget("a");
  expect(t.filesWith("PLAN-WORDS")).toEqual([]);
  expect(existsSync(join(t.workspace, "done"))).toBe(true);
});

test("the task list is whole at each change, also after a restart", async () => {
  const t = await shop();
  const create = (subject) => ({ tool: "TaskCreate", input: { subject, description: subject } });
  const update = (taskId, status) => ({ tool: "TaskUpdate", input: { taskId, status } });
  const lists = async () =>
    (await t.turn())
      .of("tasks")
      .map(({ tasks }) => tasks.map((task) => `${task.title} ${task.status}`).join());
  t.calls(create("Fix"), create("Test"), update("1", "in_progress"), update("9", "completed"));
  expect(await lists()).toEqual([
    "Fix pending",
    "Fix pending,Test pending",
    "Fix running,Test pending",
  ]);
  await t.restart();
  t.calls(update("1", "completed"), update("2", "deleted"));
  expect(await lists()).toEqual(["Fix done,Test pending", "Fix done"]);
});
