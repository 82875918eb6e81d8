// What commands make of a config before they reach any agent or platform.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { adopt } from "./desk.js";
import { doctor } from "./doctor.js";

/** The token's variable is unset, so `doctor` calls no platform. */
function writeConfig(keys) {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-setup-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const telegram = { token: `\${NO_SUCH_TOKEN}`, apiRoot: "http://127.0.0.1:1" };
  const agents = { other: { command: ["./missing"] } };
  const config = join(dir, "turnkeeper.json");
  writeFileSync(config, JSON.stringify({ telegram, agents, ...keys }));
  return config;
}

async function findings(config) {
  const [log, error] = ["log", "error"].map((it) => vi.spyOn(console, it).mockReturnValue());
  const { exitCode } = process;
  try {
    await doctor({ config });
    return log.mock.calls.join("\n");
  } finally {
    process.exitCode = exitCode;
    for (const spy of [log, error]) spy.mockRestore();
  }
}

test("doctor checks the knowledge folder as the start does, also without a token", async () => {
  const config = writeConfig({ agent: "other", knowledge: "./docs" });
  expect(await findings(config)).toMatch(/FAIL +knowledge .*docs does not exist\. Make it/);
  const docs = join(dirname(config), "docs");
  mkdirSync(docs);
  expect(await findings(config)).toMatch(/ok +knowledge .*docs is empty/);
  writeFileSync(join(docs, "faq.md"), "Hello");
  expect(await findings(config)).toMatch(/ok +knowledge .*docs can be read/);
});

test("adopt refuses a chat of another agent, and not one that names claude", async () => {
  const adoptWith = (agent) => adopt("telegram:1:5", "a.jsonl", { config: writeConfig({ agent }) });
  await expect(adoptWith("other")).rejects.toThrow("cannot read claude's sessions");
  await expect(adoptWith("claude")).rejects.toThrow("Chat 5 is not listed");
});
