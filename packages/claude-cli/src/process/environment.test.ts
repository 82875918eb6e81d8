import { resolve } from "node:path";
import { claudeCli } from "@turnkeeper/claude-cli";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { say, stage } from "../../test/harness.js";
import { claudeCliOptionsSchema } from "../options.js";
import { buildEnvironment, scrub, secretsOf } from "./environment.js";

afterEach(() => vi.unstubAllEnvs());

const BEDROCK = {
  AWS_REGION: "eu-west-1",
  AWS_BEARER_TOKEN_BEDROCK: "aws-bearer",
  AWS_SESSION_TOKEN: "aws-session",
};
const VERTEX = {
  CLOUD_ML_REGION: "global",
  ANTHROPIC_VERTEX_PROJECT_ID: "p",
  GOOGLE_APPLICATION_CREDENTIALS: "/key.json",
};
const FOUNDRY = {
  ANTHROPIC_FOUNDRY_RESOURCE: "r",
  ANTHROPIC_FOUNDRY_API_KEY: "foundry-key",
  AZURE_CLIENT_SECRET: "azure-secret",
};
const CLOUDS = { ...BEDROCK, ...VERTEX, ...FOUNDRY };
const GATEWAY = {
  ANTHROPIC_MODEL: "haiku",
  ANTHROPIC_DEFAULT_OPUS_MODEL: "our-opus",
  ANTHROPIC_CUSTOM_HEADERS: "X-Team: team-secret\nAuthorization: Bearer header-secret",
  CLAUDE_CODE_CLIENT_CERT: "/cert.pem",
  CLAUDE_CODE_CLIENT_KEY: "/key.pem",
  CLAUDE_CODE_CLIENT_KEY_PASSPHRASE: "open-sesame",
};

/** Which of `outer` reach the CLI. */
function passed(outer, operator = {}) {
  const env = buildEnvironment(outer, {}, operator);
  return Object.fromEntries(Object.entries(env).filter(([name]) => name in outer));
}

test.each([
  ["CLAUDE_CODE_USE_BEDROCK", BEDROCK],
  ["CLAUDE_CODE_USE_VERTEX", VERTEX],
  ["CLAUDE_CODE_USE_FOUNDRY", FOUNDRY],
])("%s passes on that provider's variables, and no other's", (name, own) => {
  expect(passed({ ...CLOUDS, [name]: "1" })).toEqual({ ...own, [name]: "1" });
  expect(passed({ ...CLOUDS, ANTHROPIC_API_KEY: "shell" }, { [name]: "true" })).toEqual(own);
  expect(passed({ ...CLOUDS, [name]: "0" })).toEqual({ [name]: "0" });
  expect(passed({ ...CLOUDS, [name]: "1" }, { [name]: "" })).toEqual({});
  expect(passed({ ...CLOUDS, [name]: "1" }, { ANTHROPIC_API_KEY: "chosen" })).toEqual({});
});

test("an operator's login beats an inherited provider, cloud credential or header", () => {
  const outer = { ...CLOUDS, CLAUDE_CODE_USE_BEDROCK: "1" };
  expect(passed(outer, { CLAUDE_CODE_USE_VERTEX: "1" })).toEqual(VERTEX);
  expect(passed(outer, { AWS_PROFILE: "bot" })).toEqual({
    CLAUDE_CODE_USE_BEDROCK: "1",
    AWS_REGION: "eu-west-1",
  });
  expect(passed(GATEWAY)).toEqual(GATEWAY);
  expect(passed(GATEWAY, { ANTHROPIC_API_KEY: "chosen" })).toEqual({
    ...GATEWAY,
    ANTHROPIC_CUSTOM_HEADERS: "X-Team: team-secret",
  });
});

test("an inherited path still leads to its file", () => {
  expect(passed({ CLAUDE_CODE_CLIENT_CERT: "cert.pem" })).toEqual({
    CLAUDE_CODE_CLIENT_CERT: resolve("cert.pem"),
  });
});

test("the secrets of providers, headers and certificates are scrubbed", () => {
  const settings = claudeCliOptionsSchema.parse({ env: { ...CLOUDS, ...GATEWAY } });
  const text =
    "aws-bearer aws-session foundry-key azure-secret team-secret header-secret open-sesame";
  expect(scrub(`eu-west-1 ${text}`, settings)).toBe(`eu-west-1${" [redacted]".repeat(7)}`);
});

test("pinnedClaude keeps all of them out of a test", async () => {
  const outer = { ...CLOUDS, ...GATEWAY, CLAUDE_CODE_USE_BEDROCK: "1" };
  for (const [name, value] of Object.entries(outer)) vi.stubEnv(name, value);
  const { env } = (await stage()).pinned;
  expect(passed(outer, env)).toEqual({});
  expect(passed(outer, { ...env, CLAUDE_CODE_USE_VERTEX: "1" })).toEqual({});
});

test("the CLI starts and answers with Foundry, or a header, as its only login", async () => {
  const t = await stage();
  const foundry = {
    ANTHROPIC_API_KEY: "",
    CLAUDE_CODE_USE_FOUNDRY: "1",
    ANTHROPIC_FOUNDRY_API_KEY: t.model.apiKey,
  };
  for (const env of [
    { ...foundry, ANTHROPIC_FOUNDRY_BASE_URL: t.model.url },
    { ANTHROPIC_API_KEY: "", ANTHROPIC_CUSTOM_HEADERS: `Authorization: Bearer ${t.model.apiKey}` },
  ]) {
    const runner = t.runner({ env: { ...env, ANTHROPIC_MODEL: "our-model" } });
    await runner.start();
    expect(await say(runner, "hi")).toMatchObject({ text: "ok" });
    expect(t.last()).toMatchObject({ model: "our-model", credential: t.model.apiKey });
  }
  await expect(t.runner({ env: foundry }).start()).rejects.toThrow(
    /Foundry.+ANTHROPIC_FOUNDRY_RESOURCE/,
  );
});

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

test("an MCP server's ordinary variables are no secrets", () => {
  const env = {
    NODE_ENV: "production",
    API_KEY: "secret-one",
    DB: "postgres://me:secret-two@db/x",
  };
  const settings = claudeCliOptionsSchema.parse({ mcpServers: { a: { command: "a", env } } });
  const secrets = secretsOf(settings);
  expect(["production", "secret-one", "secret-two"].map((it) => secrets.includes(it))).toEqual([
    false,
    true,
    true,
  ]);
});

const RANDOM = "pat_4fJ9xQ2mL7vB1nR8sT3w";
const UUID = "3f2b8c1e-7d4a-4e9b-a6c5-0b1d2e3f4a5b";
const redactWith = (server, text) => claudeCli({ mcpServers: { a: server } }).redact(text);

test.each([
  [RANDOM, { command: "a", env: { GITHUB: RANDOM } }],
  ["wJalr/K7MDENG8bPxRfi+CY", { command: "a", env: { LOGIN: "wJalr/K7MDENG8bPxRfi+CY" } }],
  ["open-sesame", { command: "a", env: { DSN: "Server=db;Password=open-sesame;Port=1" } }],
  ["open sesame", { command: "a", env: { CONFIG: '{"apiKey": "open sesame"}' } }],
  [RANDOM, { command: "a", args: [RANDOM] }],
  ["open-sesame", { command: "a", args: ["--api-key", "open-sesame"] }],
  ["open-sesame", { command: "a", args: ["--token=open-sesame"] }],
  ["open-sesame", { command: "a", args: ["--header", "X-Team: Bearer open-sesame"] }],
  ["open@sesame", { command: "a", args: ["postgres://me:open%40sesame@db/x"] }],
  ["open-sesame", { type: "http", url: "http://localhost/mcp?a=1&access_token=open-sesame&b=2" }],
  [UUID, { type: "http", url: `http://localhost/s/${UUID}/mcp` }],
  ["open-sesame", { type: "http", url: "x", headers: { "X-Team": "open-sesame" } }],
  [RANDOM, { type: "http", url: "x", headers: { Cookie: `theme=dark; id=${RANDOM}` } }],
])("%s is redacted for the MCP server %j", (secret, server) => {
  expect(redactWith(server, `It is ${secret}.`)).toBe("It is [redacted].");
});

test("an MCP server's paths, names and numbers stay readable", () => {
  const args = ["@modelcontextprotocol/server-filesystem@2025.8.21", `/srv/${UUID}`];
  args.push("--keyspace", "orders", "--key-file", "shop.pem", "--no-header", "--verbose");
  const env = { MODEL: "claude-sonnet-4-5-20250929", TOKEN_LIMIT: "100000", MAX_TOKENS: "200000" };
  const text = [...args, ...Object.values(env)].join(" ");
  expect(redactWith({ command: "npx", args, env }, text)).toBe(text);
  const headers = { "Content-Type": "application/json", "Notion-Version": "2022-06-28" };
  const server = { type: "http", url: "http://localhost/v1/mcp?project=storefront", headers };
  expect(redactWith(server, JSON.stringify(server))).toBe(JSON.stringify(server));
});

test("a key that a program sets after it has made the runner is redacted too", async () => {
  const t = await stage();
  const { CLAUDE_CODE_CLIENT_KEY_PASSPHRASE: _, ...env } = t.pinned.env;
  const runner = claudeCli({ ...t.pinned, env, dir: t.dir });
  onTestFinished(runner.close);
  vi.stubEnv("CLAUDE_CODE_CLIENT_KEY_PASSPHRASE", "open-sesame");
  await runner.start();
  expect(runner.redact("open-sesame")).toBe("[redacted]");
});
