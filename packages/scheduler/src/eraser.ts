import { backoff, isPermanent, type StoreStart } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import type { Faults } from "./faults.js";
import type { Queue } from "./queue.js";

const WAIT_MS = 5000;
const POLL_MS = 25;

/** Files that a machine has yet to erase: all of a forgotten conversation's, or a part of them. */
export interface Erasure {
  /** The table in which the erasure waits. */
  kind: "erasures" | "partial_erasures";
  /** The entry that asked for the erasure. */
  seq: number;
}

/** Waits a few seconds for running machines to erase their files. */
export async function waitForErasure(
  isPending: () => boolean | Promise<boolean>,
  closing: AbortSignal,
): Promise<void> {
  for (let waited = 0; waited < WAIT_MS; waited += POLL_MS) {
    if (closing.aborted || !(await isPending())) return;
    await pause(POLL_MS, closing);
  }
}

interface Needs {
  queue: Queue;
  start: StoreStart;
  faults: Faults;
  closing: AbortSignal;
  /** Ends a hold from before the conversation was forgotten at `seq`, and waits for its holder. */
  endHold(conversation: string, seq: number): Promise<void>;
}

/**
 * Returns a function that carries out a conversation's pending erasures, and keeps trying those that
 * fail. Its promise resolves after the first try, so that a lasting fault does not stop the chat.
 */
export function createEraser(needs: Needs): (conversation: string) => Promise<void> {
  const { queue, start, faults, closing, endHold } = needs;
  const firstTries = new Map<string, Promise<void>>();
  /** Conversations that may have an erasure which has not been read from the queue yet. */
  const unread = new Set<string>();

  async function carryOut(conversation: string, erasure: Erasure): Promise<void> {
    const isWhole = erasure.kind === "erasures";
    if (isWhole) await endHold(conversation, erasure.seq);
    closing.throwIfAborted();
    await (isWhole ? start.onForgotten(conversation) : start.onErased?.(conversation, erasure.seq));
    await queue.erased(conversation, erasure);
  }

  /** Resolves to whether all of them succeeded. One that fails does not hold up the others. */
  async function tryAll(conversation: string): Promise<boolean> {
    let succeeded = true;
    function fail(error: unknown): void {
      succeeded = false;
      if (isPermanent(error)) faults.noteDamage(conversation, error);
      else
        faults.warn("forget-failed", "Erasing a conversation's files failed", error, conversation);
    }
    do {
      unread.delete(conversation);
      for (const erasure of (await queue.erasures(conversation).catch(fail)) ?? [])
        await carryOut(conversation, erasure).catch(fail);
    } while (succeeded && unread.has(conversation) && !closing.aborted);
    if (succeeded) firstTries.delete(conversation);
    return succeeded;
  }

  async function retry(conversation: string): Promise<void> {
    for (let failures = 1; ; failures++) {
      await pause(backoff(failures), closing);
      if (closing.aborted || (await tryAll(conversation))) return;
    }
  }

  return (conversation: string): Promise<void> => {
    unread.add(conversation);
    const firstTry =
      firstTries.get(conversation) ??
      tryAll(conversation).then((succeeded) => {
        if (!succeeded) void retry(conversation);
      });
    firstTries.set(conversation, firstTry);
    return firstTry;
  };
}
