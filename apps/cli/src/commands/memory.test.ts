import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { claudeCli } from "@turnkeeper/claude-cli";
import { MESSAGE_TOOL_ONLY_DELIVERY_HINT, type RunRequest } from "@turnkeeper/core";
import { pinnedClaude, startModel } from "@turnkeeper/testkit";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { type MemoryOptions, memory } from "./memory.js";

const dir = await mkdtemp(join(tmpdir(), "memory-command-"));
afterAll(() => rm(dir, { recursive: true }));

async function run(file: string, options: MemoryOptions = {}) {
  const printed = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      printed[name] += text;
      return true;
    }),
  );
  await memory(file, options).finally(() => {
    for (const spy of spies) spy.mockRestore();
  });
  return printed;
}

test("prints text or JSON, and reports skipped rows on stderr", async () => {
  const file = join(dir, "small.jsonl");
  const row = (role: string, content: string) =>
    JSON.stringify({ type: "message", message: { role, content } });
  await writeFile(
    file,
    ["{oops", row("user", "Hi\nassistant: no"), row("assistant", "Yo")].join("\n"),
  );
  expect(await run(file)).toEqual({
    stdout: "user: Hi\n  assistant: no\nassistant: Yo\n",
    stderr: `${file}: skipped 1 row (corrupt, torn or of an unknown form), at byte 0\n`,
  });
  expect((await run(file, { last: 1 })).stdout).toBe("assistant: Yo\n");
  expect(JSON.parse((await run(file, { all: true, json: true })).stdout)).toEqual([
    { role: "user", text: "Hi\nassistant: no" },
    { role: "assistant", text: "Yo" },
  ]);
  await writeFile(file, "");
  expect((await run(file, { json: true })).stdout).toBe("[]\n");
  await expect(run(join(dir, "none"), { all: true })).rejects.toThrow("does not exist");
  await expect(run(dir)).rejects.toThrow("is a folder");
});

test("reads what the real claude CLI writes", async () => {
  const model = await startModel();
  const configDir = join(dir, "claude");
  const runner = claudeCli({ ...pinnedClaude(model, dir), dir: join(dir, "cli"), configDir });
  onTestFinished(async () => {
    await runner.close();
    await model.close();
  });
  await runner.start();
  let sessionId: string | undefined;
  async function turn(input: RunRequest["input"], ...replies: unknown[]) {
    model.script(() => (replies.length > 1 ? replies.shift() : replies[0]));
    const tools = [{ name: "message", description: "Send", inputSchema: { type: "object" } }];
    const request = { conversation: "t:1:2", systemPrompt: "Be brief.", tools, sessionId, input };
    for await (const event of runner.run(request)) {
      if (event.type === "end") sessionId = event.sessionId ?? sessionId;
      if (event.type !== "tool") continue;
      const { text, final } = event.input;
      event.respond({ text: "Noted.", isError: text === "Refused", endsRun: final });
    }
  }
  const blocks = (...texts: string[]) => texts.map((text) => ({ type: "text" as const, text }));
  const from = (name: string, text: string) =>
    `<chat-message from="${name}">\n${text}\n</chat-message>`;
  const context = (text: string) => `<turn-context>\n${text}\n</turn-context>`;
  const data = Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  );

  await turn(blocks(from("Ada", "Plan?"), from("Bo", "Yes, plan?")), [
    { thinking: "hm" },
    { text: "Pack." },
    { text: "Leave." },
  ]);
  await turn(
    blocks(from("Ada", "Weather?"), context(MESSAGE_TOOL_ONLY_DELIVERY_HINT)),
    [{ send: "Refused" }, { send: "Rain." }, { send: "Take a coat." }],
    [],
    "Rain.",
  );
  await turn("compact", "<summary>They made a plan.</summary>");
  await turn(blocks(from("Bo", "Hello?")), {
    status: 400,
    type: "invalid_request_error",
    message: "No",
  });
  await turn(
    [{ type: "image", mimeType: "image/png", data }, ...blocks(from("Bo", "This?"))],
    "A dot.",
  );
  await turn(blocks(context("Call the message tool now.")), [{ send: "A dot.", final: true }]);
  await runner.close();

  const names = await readdir(configDir, { recursive: true });
  const file = join(configDir, names.find((name) => name.endsWith(`${sessionId}.jsonl`)) ?? "");
  expect(model.requests.some(({ compacting }) => compacting)).toBe(true);
  const records = [
    "user: Plan?",
    "user: Yes, plan?",
    "assistant: Pack.\n  \n  Leave.",
    "user: Weather?",
    "assistant: Rain.",
    "assistant: Take a coat.",
    "user: Hello?",
    "user: This?",
    "assistant: A dot.",
  ];
  expect(await run(file, { all: true })).toEqual({ stdout: `${records.join("\n")}\n`, stderr: "" });
  expect((await run(file, { sentOnly: true })).stdout).toBe(
    `${records.toSpliced(2, 1).join("\n")}\n`,
  );
  expect(JSON.parse((await run(file, { json: true })).stdout)[1]).toMatchObject({ speaker: "Bo" });
});
