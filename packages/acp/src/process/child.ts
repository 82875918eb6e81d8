import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Stream } from "@agentclientprotocol/sdk";
import {
  EXIT_GRACE_MS,
  endLeftovers,
  endWithParent,
  lowerPriority,
  MARK_VARIABLE,
  signalGroup,
  tailOf,
} from "@turnkeeper/runner-kit";
import type { Folder } from "../session/folder.js";
import { openWire } from "./wire.js";

/** One process of an agent, and its pipes. */
export interface Child {
  readonly stream: Stream;
  /** Aborts as soon as the process is no longer of use. */
  readonly gone: AbortSignal;
  /** The end of what the process has written to stderr. Agents print failed requests there. */
  stderr(): string;
  /** Ends the process with all that it started, and resolves to the cause, as a verb phrase. */
  end(cause?: string): Promise<string>;
}

/** How long the last output of a process that has exited may take to arrive. */
const DRAIN_MS = 200;

export function spawnChild(
  [program = "", ...args]: readonly string[],
  folder: Folder,
  env: Record<string, string>,
): Child {
  const mark = `${folder.mark}.${randomUUID()}`;
  const process = spawn(program, args, {
    cwd: folder.work,
    env: { ...env, [MARK_VARIABLE]: mark },
    detached: true,
  });
  const { pid } = process;
  const gone = new AbortController();
  const unwatch = pid === undefined ? undefined : endWithParent(pid, mark);
  if (pid !== undefined) lowerPriority(pid);
  let ending: Promise<string> | undefined;

  const exited = new Promise<string>((resolve) => {
    process.on("error", ({ message }) => resolve(`could not be started (${message})`));
    process.once("exit", (code, signal) => resolve(`exited with ${signal ?? `code ${code}`}`));
  });

  async function stop(cause: string | undefined): Promise<string> {
    gone.abort();
    if (pid === undefined) return exited;
    process.stdin.end();
    signalGroup(pid, "SIGTERM");
    const killTimer = setTimeout(() => signalGroup(pid, "SIGKILL"), EXIT_GRACE_MS);
    const how = await exited;
    clearTimeout(killTimer);
    signalGroup(pid, "SIGKILL");
    // What will not end now is tried again before the conversation's next process starts.
    await endLeftovers([mark]).catch(() => {});
    unwatch?.();
    process.stdout.destroy();
    process.stderr.destroy();
    return cause ?? how;
  }

  function end(cause?: string): Promise<string> {
    ending ??= stop(cause);
    return ending;
  }

  // A command that outlives the process may hold its pipes open.
  void exited.then(() => setTimeout(end, DRAIN_MS));
  // A broken pipe means that the process is gone, and `end` tells why.
  process.stdin.on("error", () => {});
  const onGarbage = (): void => void end("wrote something other than the Agent Client Protocol");
  return {
    stream: openWire(process.stdin, process.stdout, onGarbage),
    gone: gone.signal,
    stderr: tailOf(process.stderr),
    end,
  };
}
