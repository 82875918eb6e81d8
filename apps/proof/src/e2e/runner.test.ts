import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pinnedClaude, startCommand } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../rig.js";

/** A server that wants the client certificate in `dir`, keeps each request, and refuses it. */
async function startGateway(dir) {
  const args = `req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", args.split(" "), { cwd: dir, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(dir, name)));
  const requests = [];
  const server = createServer({ key, cert, ca: cert, requestCert: true }, (request, response) => {
    requests.push({ path: request.url, ...request.headers });
    request.resume();
    response.writeHead(400, { "content-type": "application/json", connection: "close" });
    response.end('{"type":"error","error":{"type":"invalid_request_error","message":"No."}}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `https://127.0.0.1:${server.address().port}`, requests };
}

const LOGINS = [
  {
    name: "Bedrock",
    variables: (url) => `
      CLAUDE_CODE_USE_BEDROCK=1
      ANTHROPIC_BEDROCK_BASE_URL=${url}
      AWS_ENDPOINT_URL=${url}
      AWS_EC2_METADATA_DISABLED=true
      AWS_REGION=eu-west-1
      AWS_BEARER_TOKEN_BEDROCK=made-up-token`,
    says: "is set to use Bedrock",
    sends: {
      path: "/model/our-model/invoke-with-response-stream",
      authorization: "Bearer made-up-token",
    },
  },
  {
    name: "Vertex",
    variables: (url) => `
      CLAUDE_CODE_USE_VERTEX=1
      CLAUDE_CODE_SKIP_VERTEX_AUTH=1
      ANTHROPIC_VERTEX_BASE_URL=${url}
      ANTHROPIC_VERTEX_PROJECT_ID=shop
      CLOUD_ML_REGION=europe-west1`,
    says: "is set to use Vertex",
    sends: {
      path: expect.stringMatching(/^\/projects\/shop\/locations\/europe-west1\/.+\/our-model:/),
    },
  },
  {
    name: "Foundry",
    variables: (url) => `
      CLAUDE_CODE_USE_FOUNDRY=1
      ANTHROPIC_FOUNDRY_BASE_URL=${url}/foundry
      ANTHROPIC_FOUNDRY_API_KEY=made-up-token`,
    says: "is set to use Foundry",
    sends: { path: expect.stringContaining("/foundry/v1/messages"), "x-api-key": "made-up-token" },
  },
  {
    name: "a gateway",
    variables: () => "ANTHROPIC_AUTH_TOKEN=made-up-token",
    says: "has a login or key",
    sends: {
      path: expect.stringMatching(/^\/v1\/messages/),
      authorization: "Bearer made-up-token",
    },
  },
];

test.each(LOGINS)(
  "doctor knows a login to $name in .env, and a turn uses it, with a header and a client certificate",
  async ({ variables, says, sends }) => {
    const dir = mkdtempSync(join(tmpdir(), "turnkeeper-"));
    onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
    const { url, requests } = await startGateway(dir);
    // Not the rest of the pinned `env`, which would beat the variables under test.
    const { command, env } = pinnedClaude({ url, apiKey: "" }, dir);
    const claude = { command, env: { HOME: env.HOME, TMPDIR: env.TMPDIR } };
    writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify({ claude }));
    writeFileSync(
      join(dir, ".env"),
      `${variables(url)}
      ANTHROPIC_BASE_URL=${url}
      ANTHROPIC_MODEL=our-model
      ANTHROPIC_CUSTOM_HEADERS="X-Team: birds"
      NODE_EXTRA_CA_CERTS=cert.pem
      CLAUDE_CODE_CLIENT_CERT=cert.pem
      CLAUDE_CODE_CLIENT_KEY=key.pem
      # Whatever is meant for another host goes no further than this machine.
      HTTP_PROXY=${url}
      HTTPS_PROXY=${url}
      NO_PROXY=127.0.0.1`,
    );

    const doctor = await startCommand(MAIN, ["doctor"], { cwd: dir }).exited;
    expect(doctor.stdout).toMatch(new RegExp(`ok +claude CLI +version [\\d.]+ ${says}`));
    const chat = await startCommand(MAIN, ["chat"], { cwd: dir, input: "Hello\n" }).exited;
    expect(requests).toContainEqual(expect.objectContaining({ ...sends, "x-team": "birds" }));
    expect(JSON.stringify([doctor, chat])).not.toContain("made-up-token");
  },
);
