import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeEntries } from "./api.js";
import { ROOT } from "./workspace.js";

const declarations = (limit: string, hidden = "Hidden") => `
  import * as z from "zod";
  interface ${hidden} { retries: number }
  declare const schema: z.ZodObject<{ ${limit} }, z.core.$strict>;
  type Options = z.input<typeof schema>;
  declare function open(options: Options, more: ${hidden}): void;
  export { type Options, open };
`;

test("a snapshot changes when an option breaks, and not when a private name does", () => {
  const dir = mkdtempSync(join(tmpdir(), "api-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"), "junction");
  const versions = {
    released: declarations("limit: z.ZodDefault<z.ZodNumber>"),
    refactored: declarations("limit: z.ZodOptional<z.ZodNumber>", "Private"),
    renamed: declarations("most: z.ZodDefault<z.ZodNumber>"),
    retyped: declarations("limit: z.ZodDefault<z.ZodString>"),
    required: declarations("limit: z.ZodNumber"),
  };
  const entries = Object.entries(versions).map(([specifier, text]) => {
    const path = join(dir, `${specifier}.d.mts`);
    writeFileSync(path, text);
    return { specifier, declarations: path };
  });

  const { released, refactored, ...broken } = Object.fromEntries(describeEntries(entries));
  expect(released.split("\n")).toEqual([
    "export type Options = {",
    "    limit?: number | undefined;",
    "};",
    "",
    "export function open(options: Options, more: {",
    "    retries: number;",
    "}): void;",
    "",
  ]);
  expect(refactored).toBe(released);
  expect(broken.renamed).toContain("most?: number");
  expect(broken.retyped).toContain("limit?: string");
  expect(broken.required).toContain("limit: number");
});
