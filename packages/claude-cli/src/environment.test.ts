import { expect, test } from "vitest";
import { buildEnvironment, scrub } from "./environment.js";
import { claudeCliOptionsSchema } from "./options.js";

test("a credential is inherited only if the operator gives none", () => {
  const inherited = { ANTHROPIC_API_KEY: "shell", DISCORD_BOT_TOKEN: "bot", PATH: "/bin" };
  expect(buildEnvironment(inherited, {}, {}).ANTHROPIC_API_KEY).toBe("shell");
  const env = buildEnvironment(inherited, {}, { CLAUDE_CODE_OAUTH_TOKEN: "chosen", PATH: "" });
  expect(env.CLAUDE_CODE_OAUTH_TOKEN).toBe("chosen");
  expect(Object.keys(inherited).filter((name) => name in env)).toEqual([]);
});

test("every kind of secret is scrubbed", () => {
  const settings = claudeCliOptionsSchema.parse({
    env: { AWS_SECRET_ACCESS_KEY: "secret-one" },
    mcpServers: {
      a: { command: "a", env: { DSN: "secret-two", DEBUG: "1" } },
      b: { type: "http", url: "x", headers: { authorization: "Bearer secret-three" } },
    },
  });
  const text = "401 secret-one secret-two secret-three sk-ant-oat01-x http://me:pw@proxy";
  expect(scrub(text, settings)).toBe(`401 ${"[redacted] ".repeat(4)}http://[redacted]@proxy`);
});
