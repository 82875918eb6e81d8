import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { markEntry } from "./leftovers.js";
import { EXIT_GRACE_MS } from "./os.js";

// Each line lists the process groups that are alive, and their marks. The pipe closes when this
// program dies. Only Linux shows a shell the marks, so elsewhere the next run ends what is left.
const SCRIPT = `
while IFS=: read -r newGroups newMarks; do groups=$newGroups marks=$newMarks; done
[ -n "$groups" ] && [ -n "$marks" ] || exit 0
addMarkedGroups() {
  groups=$({
    printf '%s\\n' $groups
    printf '%s\\n' $marks | grep -lsFf - /proc/[0-9]*/environ | while read -r file; do
      sed -n '$s/.*) . [0-9]* \\([0-9]*\\) .*/-\\1/p' "\${file%environ}stat"
    done
  } | grep -vx -e -0 -e -1 | sort -u)
}
addMarkedGroups
kill -s TERM -- $groups
sleep ${EXIT_GRACE_MS / 1000}
addMarkedGroups
kill -s KILL -- $groups
`;

/** The mark of each process group. */
const groups = new Map<number, string>();
let shell: ChildProcessByStdio<Writable, null, null> | undefined;

/**
 * Ends a process group, and the commands that carry its mark, if this program dies, even by `kill -9`:
 * the agent would go on with its turn. One idle shell does that for all groups. Call the returned
 * function once the group has ended.
 */
export function endWithParent(pid: number, mark: string): () => void {
  groups.set(pid, mark);
  update();
  return () => {
    groups.delete(pid);
    update();
  };
}

function update(): void {
  if (groups.size > 0) shell ??= startShell();
  const ids = [...groups.keys()].map((pid) => -pid);
  shell?.stdin?.write(`${ids.join(" ")}:${[...groups.values()].map(markEntry).join(" ")}\n`);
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
  // Without a shell, the runner still ends the orphans before their conversation goes on.
  const lost = (): void => {
    if (shell === started) shell = undefined;
  };
  started.on("error", lost).on("exit", lost).unref();
  started.stdin?.on("error", lost);
  return started;
}
