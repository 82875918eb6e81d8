// An agent starts each command in a process group of its own, so a command outlives a killed agent.
// Each agent therefore has a random mark in its environment, which all that it starts inherit. The mark
// survives `setsid` and the death of a parent, and no other process can have it by chance.

import { setTimeout as sleep } from "node:timers/promises";
import { EXIT_GRACE_MS, type ListedProcess, listProcesses, signalGroup } from "./os.js";

export const MARK_VARIABLE = "TURNKEEPER_PROCESS";
/** The mark as it appears in a process's environment. */
export const markEntry = (mark: string): string => `${MARK_VARIABLE}=${mark}`;

/** Limits a search to what a command has detached from an agent that is still running. */
export interface Detached {
  cliPid: number;
  /** When the command began, by `performance.now()`. */
  since: number;
}

const POLL_MS = 25;
const GIVE_UP_MS = 20_000;
/** The system counts a process's age in hundredths of a second. */
const AGE_PRECISION_MS = 20;

/** Ends the process groups that carry one of the marks, and resolves once they are empty. */
export async function endLeftovers(marks: readonly string[], only?: Detached): Promise<void> {
  // If a command started this very program, then this program's own processes descend from that mark.
  const entries = marks.filter((mark) => mark !== process.env[MARK_VARIABLE]).map(markEntry);
  if (entries.length === 0) return;
  const began = performance.now();
  let signalled = new Set<number>();
  let emptyLooks = 0;
  for (;;) {
    const groups = findGroups(await listProcesses(), entries, signalled, only);
    emptyLooks = groups.size === 0 ? emptyLooks + 1 : 0;
    // Linux shows an empty environment for a process that is in the middle of `exec`. One search
    // can therefore miss a command, so two in a row must find none.
    if (emptyLooks === 2) return;
    const waited = performance.now() - began;
    if (groups.size > 0 && waited > GIVE_UP_MS)
      throw new Error(
        `A command that the agent left behind (process group ${[...groups].join(", ")}) will not end. End it by hand.`,
      );
    // SIGTERM comes first, so that a program such as git can remove its lock files.
    for (const group of groups)
      if (waited > EXIT_GRACE_MS) signalGroup(group, "SIGKILL");
      else if (!signalled.has(group)) signalGroup(group, "SIGTERM");
    signalled = groups;
    await sleep(POLL_MS);
  }
}

/** A process that has cleared its environment is still found by its parent or its group. */
function findGroups(
  all: readonly ListedProcess[],
  entries: readonly string[],
  known: ReadonlySet<number>,
  only: Detached | undefined,
): Set<number> {
  const marked = all.filter(
    ({ group, environment }) =>
      known.has(group) || entries.some((entry) => environment.includes(entry)),
  );
  const groups = groupsFrom(marked, all);
  if (!only) return groups;
  const earlier = marked.filter(
    ({ pid, startedAt }) => pid === only.cliPid || startedAt < only.since - AGE_PRECISION_MS,
  );
  for (const group of groupsFrom(earlier, all)) groups.delete(group);
  return groups;
}

/** The groups of these processes and of all their descendants. */
function groupsFrom(roots: readonly ListedProcess[], all: readonly ListedProcess[]): Set<number> {
  // A set's loop also visits what is added along the way.
  const family = new Set(roots);
  for (const { pid } of family)
    for (const other of all) if (other.parent === pid) family.add(other);
  // To `kill`, the groups 0 and 1 mean this program's own group, and every process.
  return new Set([...family].map(({ group }) => group).filter((group) => group > 1));
}
