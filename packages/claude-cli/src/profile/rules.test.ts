import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, read, say, shop, stage, write } from "../../test/harness.js";
import { claudeCli } from "../index.js";

const settings = (permissions) => JSON.stringify({ permissions });

test.each([
  ["shop", false],
  ["shop [old] (2)", false],
  ["shop [old] (2)", true],
])(
  "deny rules hold for tools, commands and sent files in %j, trusted: %s",
  async (name, trustProject) => {
    const t = await stage();
    const denied = [
      ".env",
      "top/key",
      "app/[id]/key",
      "deep/er/a.pem",
      "local",
      "by-runner",
      "by-profile",
    ];
    const workspace = t.folder(name, {
      ...Object.fromEntries(denied.map((path) => [path, `SECRET ${path}\n`])),
      "open.txt": "SECRET but open\n",
      // Windows editors save a byte order mark.
      ".claude/settings.json": `\uFEFF${settings({
        deny: ["Read(./.env)", "Read(/top/**)", "Read(./app/[id]/key)", "Read(*.pem)"],
      })}`,
      ".claude/settings.local.json": settings({ deny: ["Read(/local)"] }),
    });
    symlinkSync(join(workspace, ".env"), join(workspace, "link"));
    const sandbox = process.platform === "linux";
    const runner = t.runner({
      deniedTools: ["Read(./by-runner)"],
      profiles: {
        shop: { workspace, trustProject, sandbox, deniedTools: [`Read(/${workspace}/by-profile)`] },
      },
    });
    const results = t.calls(
      { tool: "Grep", input: { pattern: "SECRET", output_mode: "content" } },
      ...(sandbox ? [bash("grep -rhs SECRET .")] : []),
      ...[...denied, "link", "open.txt"].map(read),
    );
    await say(runner, "go", { profile: "shop", rules: ["Read"] });
    expect(results.join("\n").match(/SECRET .+/g)).toEqual(
      Array(sandbox ? 3 : 2).fill("SECRET but open"),
    );

    const send = (path) => runner.readFile({ conversation: "a", profile: "shop" }, path, 99);
    for (const path of [...denied, "link", "top/../.env"])
      await expect(send(path), path).rejects.toThrow(/rule forbids/);
    expect(await send("open.txt")).toHaveLength(16);
  },
);

test("without a sandbox, a command that could print a denied file does not run unasked", async () => {
  const t = await shop({ deniedTools: ["Read(./.env)"] });
  t.folder("shop", { ".env": "SECRET", "open.txt": "OPEN", "empty/.keep": "" });
  execFileSync("git", ["init", "-q"], { cwd: t.workspace });
  const commands = [
    ...["cat .env", "cat .e*", "head .en?", "sort .en[v]", "cat .en{v,x}", "cat < .env"],
    ...["grep -r SECR .", "ls && egrep -rn SECR", "rg --hidden SECR", "diff -rN empty ."],
    ...["git grep --untracked SECR", "git -C . grep --untracked SECR"],
    ...["git diff --no-index empty .", "find . -type f -exec cat {} +", "cat open.txt"],
  ];
  const results = t.calls(...commands.map((command) => bash(command)));
  await t.turn();
  expect(commands.filter((_, index) => /SECRET|OPEN/.test(results[index]))).toEqual([
    "cat open.txt",
  ]);
});

test("readDirs stay read-only where their name has brackets", async () => {
  const t = await stage();
  const docs = t.folder("docs [v2]");
  const profile = { workspace: t.folder("shop"), readDirs: [docs], permissionMode: "acceptEdits" };
  t.calls(write(join(docs, "made")), write("made"));
  await say(t.runner({ profiles: { shop: profile } }), "go", { profile: "shop" });
  expect([docs, profile.workspace].map((dir) => readdirSync(dir).includes("made"))).toEqual([
    false,
    true,
  ]);
});

test("a project's rules hold from the next run, and a run is refused if they cannot be read", async () => {
  const t = await shop({ allowedTools: ["Bash"] });
  await t.turn();
  t.folder("shop", {
    ".claude/settings.json": settings({ deny: ["Bash(touch *)"], ask: ["Bash(mkdir *)"] }),
  });
  t.calls(bash("touch made"), bash("mkdir made"));
  expect((await t.turn()).of("permission")).toMatchObject([{ input: { command: "mkdir made" } }]);
  expect(existsSync(join(t.workspace, "made"))).toBe(false);

  t.folder("shop", { ".claude/settings.json": '{ "env": SECRET }' });
  const { detail } = await t.turn();
  expect(detail).toMatch(/deny rules in .+settings\.json cannot be read.+valid JSON/);
  expect(detail).not.toContain("SECRET");
});

test.each([
  [{ deniedTools: ["read(.env)"] }, /Write a tool's name/],
  [{ deniedTools: ["Read(.env"] }, /Write a tool's name/],
  [{ deniedTool: [] }, /deniedTool/],
  [{ profiles: { a: { sandbox: { host: [] } } } }, /"host"/],
  [{ profiles: { a: { sandbox: { hosts: ["https://a.example"] } } } }, /only the host's name/],
  [{ mcpServers: { a: { command: "a", arg: [] } } }, /"arg"/],
])("the options %j are refused", (options, reason) => {
  expect(() => claudeCli(options)).toThrow(reason);
});
