import { expect, onTestFinished, test } from "vitest";
import { compile, readmeExample } from "../test/program.js";
import { folder } from "../test/support.js";

test("the README's example runs", async () => {
  const program = await compile("sqlite", readmeExample("sqlite"));
  onTestFinished(program.remove);
  const run = program.start({ cwd: folder() });
  expect(await run.ended).toEqual({ code: 0, stderr: "" });
  expect(run.lines).toEqual(["telegram:42:1001 1 post"]);
});
