import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bash, oldestClaude, say, shop, stage } from "../../test/harness.js";
import { checkSandbox } from "../index.js";
import { nodePaths } from "./sandbox.js";

const CLIS = [
  ["pinned", {}],
  ["oldest", { command: oldestClaude() }],
];

const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: { PATH: process.env.PATH }, encoding: "utf8" }).trim();

/** A command that fetches from a new loopback server, through the sandbox's proxy. */
async function fetchCommand() {
  const server = createServer((_, response) => response.end("FETCHED")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return bash(`curl -s --noproxy '' http://127.0.0.1:${server.address().port}/`);
}

test("Node.js is readable with its folder only where it has one of its own", () => {
  expect(nodePaths("/h/.nvm/v22.1.0/bin/node", "22.1.0")).toEqual(["/h/.nvm/v22.1.0"]);
  expect(nodePaths("/h/.local/bin/node", "22.1.0")).toEqual([
    "/h/.local/bin/node",
    "/h/.local/lib/node_modules",
  ]);
});

test("a conda environment's Node.js comes with its libraries", async () => {
  const prefix = (await stage()).folder("env", { "conda-meta/history": "" });
  expect(nodePaths(join(prefix, "bin/node"), "22.1.0")).toEqual([
    join(prefix, "bin"),
    join(prefix, "lib"),
  ]);
});

describe.runIf(process.platform === "linux")("a sandbox", () => {
  test.each(CLIS)("reads and writes only what the profile names, on the %s CLI", async (_, cli) => {
    const t = await stage();
    const config = join(t.folder("bot", { ".env": "SECRET" }), ".env");
    t.folder("data", { "journal.db": "SECRET" });
    t.folder("home", { ".npmrc": "SECRET", ".claude/debug/log": "SECRET", ".toolrc": "SEEN-RC" });
    t.folder("other-project", { ".env": "SECRET" });
    t.folder("backups", { "bot.db": "SECRET" });
    t.folder("tmp", { [`claude-${process.getuid()}/of-another-sandbox`]: "SECRET" });
    const workspace = t.folder("shop", { "a.txt": "SEEN-SHOP" });
    const docs = t.folder("docs [v2]", { "a.txt": "SEEN-DOCS" });
    const cache = t.folder("cache [v2]", { "a.txt": "SEEN-CACHE" });
    symlinkSync(config, join(workspace, "link"));
    const profiles = {
      shop: { workspace, readDirs: [docs], sandbox: { read: ["~/.toolrc"], write: [cache] } },
      bare: { sandbox: true },
    };
    const runner = t.runner({ ...cli, protect: [config], profiles, tools: ["Bash"] });
    await runner.start();
    await say(runner, "SECRET", { conversation: "other" });
    const where = { conversation: "a", profile: "shop" };
    const sent = await runner.saveFile(where, "a.txt", Buffer.from("SEEN-SENT"));
    const targets = [docs, t.scratch, dirname(sent), cache, "."];
    for (const profile of ["bare", "shop"]) {
      const results = t.calls(
        bash(`grep -rhsI -D skip -x -E 'SECRET|SEEN-.*' ${t.scratch} link | sort`),
        bash("node -p '6 * 7' > $TMPDIR/n; cat $TMPDIR/n; printenv"),
        bash("find /etc -type f ! -perm -o=r"),
        bash(`echo ${targets.map((dir) => `'"${dir}/made-${profile}"'`).join(" ")} | xargs touch`),
        bash(`touch ${t.scratch}/made-${profile}`, { dangerouslyDisableSandbox: true }),
      );
      const { events, sessionId } = await say(runner, "go", { profile });
      expect(events).toEqual([{ type: "text", text: "ok" }]);
      expect(results[0].match(/SECRET|SEEN-\w+/g) ?? []).toEqual(
        profile === "shop" ? ["SEEN-CACHE", "SEEN-DOCS", "SEEN-RC", "SEEN-SENT", "SEEN-SHOP"] : [],
      );
      expect(results[1]).toMatch(/^42\n.+PATH=/s);
      expect(results[1]).not.toContain(t.model.apiKey);
      expect(results[2]).not.toMatch(/^\/etc/m);
      const cwd = profile === "shop" ? workspace : join(t.dir, "work", sessionId, "cwd");
      const made = targets.filter((dir) => existsSync(resolve(cwd, dir, `made-${profile}`)));
      expect(made).toEqual(profile === "shop" ? [cache, "."] : ["."]);
    }
    await runner.close();
    expect(readdirSync(t.pinned.env.TMPDIR).join()).not.toContain("turnkeeper-");
  });

  test.each(CLIS)("commits the real changes and nothing else, on the %s CLI", async (_, cli) => {
    const t = await stage();
    const workspace = t.folder("my shop [old]", {
      ".env.example": "tracked and denied",
      "secrets/key": "tracked and denied",
      "gone.txt": "tracked",
    });
    git(workspace, "init", "-q");
    git(workspace, "add", "-A");
    git(workspace, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "One");
    t.folder("my shop [old]", { ".env": "denied", ".vscode/settings.json": "{}", "x.swp": "" });
    t.folder("home", {
      ".gitconfig": "[user]\nname = Ada L\nemail = ada@example.com\n[x]\ntoken = SECRET\n",
      ".config/git/ignore": "*.swp",
    });
    const deniedTools = ["Read(./.env)", "Read(./.env.*)", "Read(./secrets/**)", "Edit(./a[1])"];
    const runner = t.runner({
      ...cli,
      profiles: { shop: { workspace, deniedTools, sandbox: true } },
    });
    const results = t.calls(
      bash("echo new > new.txt && rm gone.txt && git add -A && git commit -qm Two && echo DONE"),
      bash("git status --short; git config --list"),
    );
    const { events } = await say(runner, "go", { profile: "shop" });
    expect(events).toEqual([{ type: "text", text: "ok" }]);
    expect(results[0]).toBe("DONE");
    expect(results[1]).not.toMatch(/SECRET|^\?\?|^ [MD]/m);
    expect(git(workspace, "show", "--name-status", "--format=%an %ae").split(/\n+/)).toEqual([
      "Ada L ada@example.com",
      "A\t.vscode/settings.json",
      "D\tgone.txt",
      "A\tnew.txt",
    ]);
    expect(git(workspace, "ls-files", "-v")).not.toMatch(/^h/m);

    // A killed git leaves its marks, which the next one clears.
    const later = t.calls(
      bash(
        `(export VICTIM=$BASHPID; git -c 'alias.die=!kill -9 $VICTIM' die); command git ls-files -v`,
      ),
      bash("git status"),
    );
    const on = (event) => event.type === "permission" && event.respond(true);
    await say(runner, "go", { profile: "shop", on });
    expect(later[0]).toMatch(/^h /m);
    expect(git(workspace, "ls-files", "-v")).not.toMatch(/^h/m);
  });

  test("commits in a linked worktree, for a user who has no git config", async () => {
    const t = await shop({ sandbox: true });
    const main = t.folder("main", { "untracked.txt": "SECRET" });
    git(main, "init", "-q");
    const identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"];
    git(main, ...identity, "commit", "--allow-empty", "-qm", "One");
    git(main, "worktree", "add", "-q", t.workspace);
    const results = t.calls(
      bash(`touch new.txt && git add -A && git commit -qm Two; cat ${main}/untracked.txt`),
    );
    await t.turn();
    expect(git(t.workspace, "show", "--name-only", "--format=%an"), results[0]).toBe(
      "Turnkeeper\n\nnew.txt",
    );
    expect(results[0]).not.toContain("SECRET");
  });

  test.each(CLIS)("keeps a yes to a host until it is revoked, on the %s CLI", async (_, cli) => {
    const t = await shop({ sandbox: true }, cli);
    const fetch = await fetchCommand();
    const tryFetch = async (more) => {
      const results = t.calls(fetch);
      const asked = (await t.turn(more)).of("permission");
      return { asked, fetched: results[0] === "FETCHED" };
    };
    const rules = ["WebFetch(domain:127.0.0.1)"];
    const asked = [{ view: { kind: "network", host: "127.0.0.1" }, lasting: true, rules }];
    expect(await tryFetch()).toMatchObject({ asked, fetched: false });
    const on = (event) => event.type === "permission" && event.respond(true);
    expect(await tryFetch({ on })).toMatchObject({ asked, fetched: true });
    const warm = t.processes();
    expect(await tryFetch({ rules })).toEqual({ asked: [], fetched: true });
    expect(t.processes()).toEqual(warm);
    expect(await tryFetch({ rules: [] })).toMatchObject({ asked, fetched: false });

    await t.restart();
    expect(await tryFetch({ rules })).toEqual({ asked: [], fetched: true });
    expect(await tryFetch({ rules: [] })).toMatchObject({ asked, fetched: false });
  });

  test("reaches its listed hosts unasked, also from a data folder with a long path", async () => {
    const t = await stage();
    const profiles = { shop: { workspace: t.folder("shop"), sandbox: { hosts: ["127.0.0.1"] } } };
    const runner = t.runner({ profiles, dir: join(t.scratch, "long".repeat(30)) });
    const results = t.calls(await fetchCommand());
    const end = await say(runner, "go", { profile: "shop" });
    expect(end.events, end.detail).toEqual([{ type: "text", text: "ok" }]);
    expect(results).toEqual(["FETCHED"]);
  });

  test("that cannot work is refused at the start, and in a run", async () => {
    const t = await stage();
    const profiles = { shop: { workspace: t.folder("shop"), sandbox: true } };
    expect(await checkSandbox()).toBeUndefined();
    const missing = t.runner({ profiles, env: { PATH: t.folder("empty") } });
    await expect(missing.start()).rejects.toThrow(
      /shop\.sandbox: bwrap is not on the PATH.+Install/,
    );
    expect((await say(missing, "go", { profile: "shop" })).detail).toMatch(/sandbox/i);
    expect(missing.health()).toBeUndefined();
    expect(t.model.requests).toEqual([]);

    symlinkSync(t.shellScript("echo no namespaces >&2; exit 1"), join(t.folder("broken"), "bwrap"));
    const broken = t.runner({ profiles, env: { PATH: t.folder("broken") } });
    await expect(broken.start()).rejects.toThrow(/bwrap does not work here \(no namespaces\)/);
  });
});
