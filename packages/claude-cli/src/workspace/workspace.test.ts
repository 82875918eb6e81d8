import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, say, stage } from "../../test/harness.js";
import { claudeCliOptionsSchema } from "../options.js";
import { createFolders } from "../session/folders.js";
import { createWorkspaces } from "./index.js";
import { prepareWorkspace } from "./worktree.js";

const { signal } = new AbortController();
const COMMIT = "git add -A; git -c user.name=A -c user.email=a@example.com commit -qm";
/** Every name, kind, mode and content in the folder, and the user's index, refs and stash. */
const LISTING = `find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort`;
const GIT_STATE = "cksum .git/index .git/HEAD; git for-each-ref; git count-objects";

/** A repository that `setUp` fills. A `turn` is a shell script between two snapshots. */
async function project(setUp, { subfolder = "", ...profile } = {}) {
  const t = await stage();
  const top = t.folder("my shop");
  const env = { PATH: process.env.PATH, HOME: t.scratch };
  const sh = (script, cwd = top) =>
    execFileSync("bash", ["-ec", script], { cwd, env, encoding: "latin1", stdio: "pipe" }).trim();
  sh(`git init -q -b main; ${setUp}`);
  const profiles = { shop: { workspace: join(top, subfolder), ...profile } };
  const settings = claudeCliOptionsSchema.parse({ dir: t.dir, env: t.pinned.env, profiles });
  const folders = createFolders(settings);
  const port = createWorkspaces(settings, folders, t.report);
  const where = { conversation: "a", profile: "shop" };
  let last = 0;
  return {
    ...t,
    top,
    sh,
    port,
    profiles,
    folderOf: (conversation) => prepareWorkspace(settings, folders, { ...where, conversation }),
    stores: () =>
      readdirSync(join(t.dir, "work/snapshots")).map((it) => join(t.dir, "work/snapshots", it)),
    status: () => port.status(where, signal),
    async turn(script, cwd = top) {
      await port.begin(where, ++last, signal);
      sh(script, cwd);
      return port.end(where, last, signal);
    },
    async diff(turn = last) {
      const diff = await port.diff(where, turn, signal);
      return diff && { ...diff, patch: String(diff.patch) };
    },
    undo: (turn = last) => port.undo(where, turn, signal),
  };
}

test("an undo restores every kind of file, and leaves git's own state alone", async () => {
  const t = await project(`
    seq 50 > moved.txt; echo a > gone; echo a > run.sh; printf 'a\\r\\n' > crlf.txt; printf '\\0a' > pic.bin
    echo '* text=auto' > .gitattributes; ln -s gone link; echo a > was-file; mkdir was-dir; echo a > was-dir/x
    for name in $'new\\nline' $'bad\\xff' ' *"é' -x ':(top)y'; do echo a > "./$name"; done
    echo forced > forced.log; git add -f forced.log; echo '*.log' > .gitignore; ${COMMIT} One 2> /dev/null
    mkdir lib; (cd lib; git init -q; echo a > inner; ${COMMIT} Inner)
    echo mine > untracked; echo staged >> gone; git add gone; echo key > private; chmod 600 private`);
  const before = [t.sh(LISTING), t.sh(GIT_STATE)];
  await t.turn(`
    mv moved.txt renamed.txt; rm gone untracked; chmod +x run.sh; printf 'b\\r\\n' > crlf.txt; printf '\\0b' > pic.bin
    ln -sf run.sh link; rm -r was-file was-dir; mkdir -p was-file/deep; echo b > was-file/deep/y; echo b > was-dir
    for name in $'new\\nline' $'bad\\xff' ' *"é' -x ':(top)y' forced.log lib/inner private; do echo b > "./$name"; done
    touch .bashrc; chmod 444 .bashrc`);
  t.sh("rm -f .bashrc");
  const { files, patch } = await t.diff();
  expect(files).toHaveLength(19);
  expect(files).toEqual(
    expect.arrayContaining([
      {
        path: "renamed.txt",
        from: "moved.txt",
        change: "renamed",
        lines: { added: 0, removed: 0 },
      },
      { path: "pic.bin", change: "modified" },
      { path: ' *"é', change: "modified", lines: { added: 1, removed: 1 } },
      { path: "untracked", change: "deleted", lines: { added: 0, removed: 1 } },
    ]),
  );
  expect(patch).toContain("+++ b/lib/inner\n@@ -1 +1 @@\n-a\n+b\n");
  expect(await t.undo()).toMatchObject({ conflicts: [] });
  expect([t.sh(LISTING), t.sh(GIT_STATE)]).toEqual(before);
});

test("an undo keeps later edits, and changes nothing where one conflicts", async () => {
  const t = await project("seq 20 > a; echo one > b; mkdir d; echo one > d/c; mkdir ../outside");
  await t.turn("sed -i 2s/.*/turn/ a; echo turn > b; echo turn > new; rm -r d");
  t.sh(
    "sed -i 19s/.*/person/ a; echo person > b; echo person >> new; ln -s ../outside d; echo p > p",
  );
  const before = t.sh(LISTING);
  expect((await t.undo()).conflicts).toEqual(["b", "new", "d/c"]);
  expect(t.sh(LISTING)).toBe(before);

  t.sh("echo turn > b; echo turn > new; rm d");
  for (const _ of ["first", "repeated"]) {
    expect((await t.undo()).conflicts).toEqual([]);
    expect(t.sh("sed -n '2p;19p' a; cat b d/c; ls")).toBe("2\nperson\none\none\na\nb\nd\np");
  }
});

test("an undo says how to get back what a person wrote during the turn, and that outlasts pruning", async () => {
  const t = await project("mkdir app; echo one > app/a", { subfolder: "app" });
  await t.turn("echo person > app/a; echo person > 'app/my notes'");
  for (let count = 0; count < 28; count += 1) await t.turn(`echo ${count} > app/b`);
  const { recovery } = await t.undo(1);
  await t.turn("echo last > app/b");
  expect([t.sh("cat app/a"), await t.diff(2)]).toEqual(["one", undefined]);
  expect(recovery).not.toContain(t.scratch);
  for (const name of ["a", "'my notes'"])
    expect(t.sh(recovery.replace(/FILE$/, name), t.dir)).toBe("person");
});

test("an undo that was killed halfway is finished by the next, also without .git", async () => {
  const t = await project("echo one > a; echo one > b");
  const before = t.sh(LISTING);
  await t.turn("echo two > a; echo two > b; echo two > c; rm -rf .git");
  t.sh("rm c; echo one > a; printf o > .turnkeeper-undo");
  t.sh("touch index.lock spare-index.lock; echo torn > index", t.stores()[0]);
  expect((await t.undo()).conflicts).toEqual([]);
  expect(t.sh(LISTING)).toBe(before);
});

test("ignored, large and denied files are never shown, and never deleted", async () => {
  const t = await project(
    `echo SECRET > .env; mkdir dist secrets; echo SECRET > dist/x; printf '.env\\ndist' > .gitignore
     echo SECRET > secrets/key; seq 30 | sed s/^/SECRET/ > token; echo one > notes; echo SECRET > later`,
    { deniedTools: ["Read(./secrets/**)", "Read(./token)"] },
  );
  await t.turn(
    "echo notes > .gitignore; echo two > notes; echo SECRET2 > secrets/key; mv token open; truncate -s 60M big",
  );
  const diff = await t.diff();
  expect(diff.files.map(({ path }) => path)).toEqual([".gitignore", "notes"]);
  expect(diff).toMatchObject({ hidden: 2, leftOut: [".env", "dist/", "big"] });
  expect(JSON.stringify(diff)).not.toMatch(/SECRET|secrets|token/);
  await t.undo();
  expect(t.sh("cat .env dist/x secrets/key notes; ls big token")).toBe(
    "SECRET\nSECRET\nSECRET\none\nbig\ntoken",
  );

  t.sh("echo >> .gitignore; echo later >> .gitignore");
  expect(await t.turn("echo SECRET2 > later")).toBe(false);
  expect(await t.diff()).toMatchObject({ files: [], leftOut: ["later"], patch: "" });
});

test("a workspace that is a subfolder has only its own files", async () => {
  const t = await project(
    `mkdir wéb; echo '*.log' > .gitignore; echo a > wéb/a; echo a > top; ${COMMIT} One`,
    { subfolder: "wéb" },
  );
  await t.turn("rm wéb/a; echo b > wéb/b; echo b > wéb/x.log; echo b > top");
  expect(await t.status()).toEqual({
    project: "wéb",
    repository: { branch: "main", changedFiles: 2 },
  });
  const { patch, leftOut } = await t.diff();
  expect([patch.match(/^diff.*/gm), leftOut]).toEqual([
    ["diff --git a/a b/a", "diff --git a/b b/b"],
    ["x.log"],
  ]);
  await t.undo();
  expect(t.sh("ls wéb; cat top")).toBe("a\nx.log\nb");
});

test("a folder that is no repository gets no snapshots, and no worktrees", async () => {
  const t = await project("rm -rf .git");
  expect(await t.port.begin({ conversation: "a", profile: "shop" }, 1, signal)).toBeUndefined();
  expect(await t.status()).toEqual({ project: "my shop" });
  const start = () =>
    t.runner({ profiles: { shop: { workspace: t.top, worktrees: true } } }).start();
  await expect(start()).rejects.toThrow(/shop.worktrees: .* is not a git repository/);
  t.sh("git init -q");
  await expect(start()).rejects.toThrow(/Make a first commit/);
});

test("git runs no program that the repository names", async () => {
  const arm = `
    printf '#!/bin/sh\\necho "$0 $*" >> ~/ran; cat\\n' > ~/trap; chmod +x ~/trap
    for hook in post-checkout post-index-change reference-transaction; do cp ~/trap .git/hooks/$hook; done
    for key in core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.external gpg.program; do git config $key ~/trap; done`;
  const t = await project(
    `echo '* filter=x diff=x' > .gitattributes; echo a > a
     mkdir lib; (cd lib; git init -q; cp ../.gitattributes ../a .; ${COMMIT} Inner); ${COMMIT} One 2> /dev/null
     (cd lib; ${arm}; echo b > a); ${arm}; echo '* filter=x' > .git/info/attributes`,
    { worktrees: true },
  );
  const cwd = await t.folderOf("a");
  await t.turn("echo b > a", cwd);
  expect((await t.status()).repository.changedFiles).toBe(1);
  expect((await t.diff()).patch).toContain("-a\n+b");
  await t.undo();
  await t.port.forget("a");
  expect(existsSync(cwd)).toBe(false);
  const { workspaces } = t.runner({ profiles: { shop: { workspace: t.top } } });
  const where = { conversation: "b", profile: "shop" };
  t.sh("echo c > a");
  await workspaces.begin(where, 1, signal);
  await workspaces.status(where, signal);
  expect(existsSync(join(t.scratch, "ran")) || existsSync(join(t.pinned.env.HOME, "ran"))).toBe(
    false,
  );
  t.sh("git status < /dev/null");
  expect(existsSync(join(t.scratch, "ran"))).toBe(true);
});

test("snapshots are pruned, and erased with their time or their conversation", async () => {
  const t = await project("echo 0 > a");
  const contents = () =>
    t.sh("git --git-dir=. cat-file --batch-all-objects --batch", t.stores()[0]);
  for (let turn = 1; turn <= 31; turn++) await t.turn(`echo version-${turn}. > a`);
  expect([await t.diff(20), (await t.diff(21)).patch]).toEqual([
    undefined,
    expect.stringContaining("+version-21."),
  ]);
  expect(contents()).not.toContain("version-19.");
  const before = Date.now();
  await t.turn("echo last > a");
  await t.port.forget("a", { before });
  expect(contents().match(/version-\d+/g)).toEqual(["version-31"]);
  await t.port.forget("a");
  expect(t.stores()).toEqual([]);
});

test("a worktree is removed only when it has no uncommitted or unmerged work", async () => {
  const t = await project(`echo a > a; ${COMMIT} One`, { worktrees: true });
  const names = ["clean", "dirty", "ahead", "detached", "merged", "recent"];
  const cwd = {};
  for (const name of names) cwd[name] = await t.folderOf(name);
  t.sh("echo b > new", cwd.dirty);
  t.sh(`echo b > a; ${COMMIT} Ahead; git checkout -q --detach main`, cwd.ahead);
  t.sh(`git checkout -q --detach; echo c > a; ${COMMIT} Detached`, cwd.detached);
  t.sh(`git merge -q ${t.sh(`echo d > a; ${COMMIT} Merged; git rev-parse HEAD`, cwd.merged)}`);
  for (const name of names.slice(0, -1)) utimesSync(join(cwd[name], "../../project"), 0, 0);
  t.port.start();
  await t.port.close();
  await t.port.forget("dirty");
  expect(names.filter((name) => existsSync(cwd[name]))).toEqual([
    "dirty",
    "ahead",
    "detached",
    "recent",
  ]);
  expect(t.sh("git branch | wc -l; git status --short")).toBe("5");
  expect(t.reports.at(-1).message).toMatch(/is kept, because it has uncommitted or unmerged work/);

  t.sh(`rm -r '${cwd.ahead}'`);
  expect(readFileSync(join(await t.folderOf("ahead"), "a"), "utf8")).toBe("b\n");
});

test.runIf(process.platform === "linux")(
  "a sandboxed turn commits in its worktree, and knows its status",
  async () => {
    const t = await project(`echo a > a; echo SECRET > key; ${COMMIT} First-commit`, {
      worktrees: true,
      sandbox: true,
    });
    t.folder("my shop", {
      ".claude/settings.local.json": JSON.stringify({
        permissions: { deny: [`Read(/${t.top}/key)`] },
      }),
    });
    const cwd = await t.folderOf("a");
    t.sh("echo b > a", cwd);
    const results = t.calls(bash("cat k*; git commit -qam Two && echo DONE"));
    await say(t.runner({ profiles: t.profiles }), "go", { profile: "shop" });
    expect(results[0]).toMatch(/DONE$/);
    expect(t.last().body).not.toMatch(/SECRET|\(unavailable\)/);
    expect(t.last().history).toMatch(
      /Current branch: turnkeeper\/\w+\nStatus:\n M a\nRecent commits:\n\w+ First-commit/,
    );
    expect([t.sh("git log -1 --format=%s", cwd), t.sh("git log -1 --format=%s; cat a")]).toEqual([
      "Two",
      "First-commit\na",
    ]);
  },
);
