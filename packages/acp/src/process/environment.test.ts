import { acp } from "@turnkeeper/acp";
import { expect, test } from "vitest";

test("an agent's secrets are redacted, also under an ordinary name or among its arguments", () => {
  const runner = acp({
    name: "a",
    command: ["agent", "--api-key", "open-sesame", "--model", "large-model"],
    env: { GITHUB: "pat_4fJ9xQ2mL7vB1nR8sT3w" },
    files: { "a.json": { provider: { apiKey: "made-up-key" } } },
  });
  expect(runner.redact("open-sesame pat_4fJ9xQ2mL7vB1nR8sT3w made-up-key large-model")).toBe(
    "[redacted] [redacted] [redacted] large-model",
  );
});
