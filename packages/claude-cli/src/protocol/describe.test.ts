import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, read, shop, write } from "../../test/harness.js";
import { stepOf } from "./describe.js";

test("a view has all of a call but the model's caption, and what a Write replaces", async () => {
  const t = await shop();
  t.folder("shop", { "a.txt": "one\ntwo\n" });
  const path = join(t.workspace, "a.txt");
  const edit = { file_path: path, old_string: "one", new_string: "1" };
  t.calls(
    bash("node -e 1", { description: "Harmless", timeout: 5000 }),
    read(path),
    { tool: "Edit", input: edit },
    { tool: "Edit", input: { ...edit, replace_all: true } },
    write("a.txt", "three\n"),
    write("new.txt", "new"),
    { tool: "WebSearch", input: { query: "cats" } },
  );
  const end = await t.turn({ activity: true });
  const change = { kind: "change", path: "a.txt", before: "one\ntwo\n" };
  expect(end.of("permission").map(({ view }) => view)).toEqual([
    { kind: "command", command: "node -e 1", options: { timeout: 5000 } },
    { ...change, after: "1\ntwo\n" },
    { ...change, after: "1\ntwo\n", options: { replace_all: true } },
    { ...change, after: "three\n" },
    { kind: "change", path: "new.txt", before: "", after: "new" },
    undefined,
  ]);
  expect(
    end
      .of("activity")
      .map(({ step }) => step)
      .slice(0, 2),
  ).toEqual(["Bash: Harmless", "Read: a.txt"]);
});

test("a Write shows no file that is denied, outside the profile or not text", async () => {
  const t = await shop({ trustProject: true, deniedTools: ["Read(./.env)"] });
  t.folder("shop", { ".env": "SECRET" });
  writeFileSync(join(t.workspace, "image.bin"), Buffer.from([0, 1, 2, 3]));
  const outside = join(t.folder("other", { "a.txt": "SECRET" }), "a.txt");
  t.calls(write(".env"), read(outside), write(outside), write("image.bin"));
  const hidden = { before: "", options: { overwrites: expect.stringContaining("existing file") } };
  const on = (event) => event.type === "permission" && event.respond(event.tool === "Read");
  const end = await t.turn({ on });
  expect(end.of("permission").map(({ view }) => view)).toMatchObject([
    undefined,
    { path: outside, ...hidden },
    { path: "image.bin", ...hidden },
  ]);
});

test.each([
  ["Bash", { command: "curl -H 'Authorization: SECRET' example.com" }, "Bash: curl"],
  ["Bash", { command: "TOKEN=SECRET make" }, "Bash"],
  ["Grep", { pattern: "TODO" }, "Grep: TODO"],
  ["mcp__notes__find", null, "notes__find"],
])("the step of %s %j is %j", (tool, input, step) => {
  expect(stepOf(tool, input)).toBe(step);
});
