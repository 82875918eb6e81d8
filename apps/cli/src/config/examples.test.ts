// Loads every JSON example in the manual as a config.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "./load.js";

const DOCS = new URL("../../../../docs/", import.meta.url);
const EXAMPLES = readdirSync(DOCS)
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) =>
    Array.from(
      readFileSync(new URL(page, DOCS), "utf8").matchAll(/```jsonc?\n(.*?)```/gs),
      ([, text]) => [page, text],
    ),
  );

const ENV = {
  TELEGRAM_BOT_TOKEN: `7:${"t".repeat(35)}`,
  DATABASE_URL: "postgres://bot@127.0.0.1/bot",
};

/** An example of a single key is put where that key belongs. */
function asConfig(text) {
  if (text.startsWith('"sandbox"'))
    return asConfig(`"profiles": { "project": { "workspace": "../shop", ${text} } }`);
  if (text.startsWith('"profiles"')) return `{ "claude": { ${text} } }`;
  return text.startsWith('"') ? `{ ${text} }` : text;
}

test.each(EXAMPLES)("an example in %s loads (%#)", (_, text) => {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const folder of ["shop", "bot/docs", "bot/knowledge"])
    mkdirSync(join(dir, folder), { recursive: true });
  writeFileSync(join(dir, "bot/SOUL.md"), "Be kind.");
  const file = join(dir, "bot/turnkeeper.json");
  writeFileSync(file, asConfig(text));
  const secrets = Array.from(text.matchAll(/\$\{(\w+)\}/g), ([, name]) => [name, "s".repeat(40)]);
  const env = { ...Object.fromEntries(secrets), ...ENV };
  const channels = /"(telegram|discord|slack)": \{/.test(text);
  expect(() => loadConfig(file, { channels, env })).not.toThrow();
});
