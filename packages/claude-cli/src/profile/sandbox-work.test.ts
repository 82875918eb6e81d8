import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bash, shop } from "../../test/harness.js";

const TEST = `
const server = require("node:http").createServer((_, res) => res.end(require("left-pad")));
server.listen(0, "127.0.0.1", () =>
  require("node:child_process").exec("curl -s 127.0.0.1:" + server.address().port, (_, text) => {
    console.log("GOT", text);
    server.close();
  }));`;

/** A registry with the one package `left-pad`. */
async function startRegistry(t) {
  const manifest = { name: "left-pad", version: "1.0.0" };
  const files = {
    "package/package.json": JSON.stringify(manifest),
    "package/index.js": "module.exports = 'PADDED'",
  };
  const archive = execFileSync("tar", ["-cz", "package"], { cwd: t.folder("pack", files) });
  const server = createServer(({ url, headers }, response) => {
    const dist = { tarball: `http://${headers.host}/left-pad.tgz` };
    const versions = { "1.0.0": { ...manifest, dist } };
    response.end(
      url.endsWith(".tgz")
        ? archive
        : JSON.stringify({ ...manifest, "dist-tags": { latest: "1.0.0" }, versions }),
    );
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server.address().port;
}

test.runIf(process.platform === "linux")(
  "npm, a test's server and a commit work in the sandbox, and a block names its key",
  async () => {
    const t = await shop({ sandbox: { hosts: ["127.0.0.1"] } });
    const port = await startRegistry(t);
    t.folder("shop", {
      ".npmrc": `registry=http://127.0.0.1:${port}/\naudit=false\nupdate-notifier=false\nfetch-retries=0`,
      ".gitignore": "node_modules",
      "package.json": JSON.stringify({ scripts: { test: "node test.js" } }),
      "test.js": TEST,
    });
    execFileSync("git", ["init", "-q"], { cwd: t.workspace, env: { PATH: process.env.PATH } });
    const results = t.calls(
      bash("npm install left-pad && npm test && git add -A && git commit -qm One && git ls-files"),
      bash(
        `curl -s --noproxy '' http://localhost:${port}/; touch /etc/x; cat ${t.scratch}/pack/package/index.js`,
      ),
    );
    const end = await t.turn({
      calls: true,
      on: (event) => event.respond?.(event.type === "permission" ? false : undefined),
    });
    expect(results[0]).toMatch(/GOT PADDED.+package-lock.json/s);
    expect(end.of("permission").map(({ view }) => view.host)).toEqual(["localhost"]);
    expect(t.last().body).toMatch(
      /add that host to sandbox.hosts.+add that folder to sandbox.write.+add its path to sandbox.read/,
    );
    expect(t.last().body).toContain("claude.profiles.shop");
  },
  120_000,
);
