import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { EXIT_GRACE_MS } from "./os.js";

// Each line lists the process groups that are alive. The pipe closes when this program dies.
const SCRIPT = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
kill -s TERM -- $groups
sleep ${EXIT_GRACE_MS / 1000}
kill -s KILL -- $groups
`;

const groups = new Set<number>();
let shell: ChildProcessByStdio<Writable, null, null> | undefined;

/**
 * Ends a process group if this program dies, even by `kill -9`: the CLI would go on with its turn.
 * One idle shell does that for all groups. Call the returned function once the group has ended.
 */
export function endWithParent(pid: number): () => void {
  groups.add(pid);
  update();
  return () => {
    groups.delete(pid);
    update();
  };
}

function update(): void {
  if (groups.size > 0) shell ??= startShell();
  shell?.stdin?.write(`${[...groups].map((pid) => -pid).join(" ")}\n`);
  if (groups.size > 0) return;
  shell?.stdin?.end();
  shell = undefined;
}

function startShell(): NonNullable<typeof shell> {
  // The shell is detached, so that it survives a signal to this program's whole group.
  const started = spawn("/bin/sh", ["-c", SCRIPT, "turnkeeper-reaper"], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // Without a shell, the registry still ends the orphans at the next start.
  const lost = (): void => {
    if (shell === started) shell = undefined;
  };
  started.on("error", lost).on("exit", lost).unref();
  started.stdin?.on("error", lost);
  return started;
}
