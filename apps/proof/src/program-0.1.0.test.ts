import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, onTestFailed, test } from "vitest";
import { main } from "../fixtures/program-0.1.0/main.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const MAIN = path("../fixtures/program-0.1.0/main.ts");

test("a program written for 0.1.0 type-checks strictly", () => {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    path("../../../tsconfig.json"),
    { exactOptionalPropertyTypes: true },
    ts.sys,
  );
  const program = ts.createProgram([MAIN], options);
  const own = program
    .getSourceFiles()
    .filter(({ fileName }) => dirname(fileName).endsWith("program-0.1.0"));
  expect(own).toHaveLength(5);
  const faults = own.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost(options))).toBe("");
});

test("a program written for 0.1.0 runs as it did then", async () => {
  const steps = [];
  onTestFailed(() => console.error(`The program had reached: ${steps.at(-1)}`));
  await main((step) => steps.push(step));
  expect(steps.at(-1)).toBe("forget");
});
