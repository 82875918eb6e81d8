import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { configSchema } from "../apps/cli/src/config/schema.js";
import { describeEntries, describeKeys } from "./api.js";
import { run } from "./shell.js";
import { PUBLIC_ENTRIES, ROOT } from "./workspace.js";

const fileName = (specifier: string): string => `${specifier.split("/").slice(1).join("-")}.txt`;

const expectSnapshot = (text: string, name: string): Promise<void> =>
  expect(text, "If the change is meant, run `pnpm api:update`").toMatchFileSnapshot(
    join(ROOT, "api", name),
  );

test.each([...describeEntries(PUBLIC_ENTRIES)])("%s keeps its API", (specifier, text) =>
  expectSnapshot(text, fileName(specifier)),
);

test("the command keeps its subcommands and options", async () => {
  const help = (...args: string[]): Promise<string> =>
    run(ROOT, process.execPath, "apps/cli/dist/main.js", ...args, "--help");
  const overview = await help();
  const names = overview.match(/(?<=^ {2})(?!help)[a-z]\S*/gm) ?? [];
  expect(names).toContain("run");
  const pages = await Promise.all(names.map((name) => help(name)));
  await expectSnapshot([overview, ...pages].join("\n"), "cli-help.txt");
});

test("the command keeps its config keys", () => {
  const schema = z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any" });
  // These two defaults follow the machine.
  const keys = describeKeys(schema).map((line) =>
    line.replace(/^(claude\.max(?:Processes|Starting)\? \{)"default":\d+,/, "$1"),
  );
  return expectSnapshot(`${keys.join("\n")}\n`, "cli-config.txt");
});

test("no entry point has gone since its snapshot", () => {
  const current = PUBLIC_ENTRIES.map(({ specifier }) => fileName(specifier));
  const stored = readdirSync(join(ROOT, "api")).filter((name) => !name.startsWith("cli-"));
  const gone = stored.filter((name) => !current.includes(name));
  expect(gone, "If that is meant, delete these from api/").toEqual([]);
});
