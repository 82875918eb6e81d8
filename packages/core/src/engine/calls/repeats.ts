// Recognises a call that has run already, or may have, in this turn or in a failed one before it.

import type { CallView, ToolResult } from "../../ports/runner.js";
import { entryAt } from "../history/pages.js";
import { isOneOf, type Read } from "../kernel/entry.js";
import type { Permission, Repeat } from "../questions/ask.js";
import { entries } from "./entries.js";
import type { State } from "./needs.js";
import { isCarried, openCall } from "./state.js";

/**
 * What makes two calls the same. A command is compared by its text alone, because the model words
 * the caption beside it anew each time.
 */
export const identityOf = (call: {
  tool: string;
  input: unknown;
  view?: CallView | undefined;
}): unknown => [call.tool, call.view?.kind === "command" ? call.view.command : call.input];

/**
 * Says how a call's latest twin ended, if the call needs a yes to run. A model that repeats a call
 * which finished in its present run has seen the result, and means the repeat.
 */
export function repeatOf({ calls }: State, digest: string): Repeat | undefined {
  const finishedAt = calls.finished.findLast((it) => it.digest === digest)?.seq ?? 0;
  const unknownAt = calls.unknown.findLast((it) => it.digest === digest)?.seq ?? 0;
  if (unknownAt > finishedAt) return unknownAt > calls.runFrom ? "timedOut" : "interrupted";
  return finishedAt > 0 && finishedAt < calls.runFrom ? "finished" : undefined;
}

/** Like `repeatOf`, for the journalled call that now asks for permission. */
export function repeatAskedFor(state: State, { call, lasting }: Permission): Repeat | undefined {
  const open = lasting ? undefined : openCall(state, call);
  return open && repeatOf(state, open.digest);
}

/**
 * Decides on a call of a user's tool. A run is given each result that the turn has recorded once,
 * in order, and a further repeat needs a yes. `replayed` holds the `seq` of each result given so far.
 */
export function planUserCall(
  state: State,
  { digest, repeatable }: { digest: string; repeatable?: boolean | undefined },
  replayed: ReadonlySet<number>,
): { replay: number } | { repeat: Repeat | undefined } {
  const repeat = repeatable ? undefined : repeatOf(state, digest);
  if (repeat !== "finished") return { repeat };
  // In a later turn the person may want the effect again, so an old result must not pass for it.
  const recorded = state.calls.finished.find(
    (it) => it.digest === digest && !replayed.has(it.seq) && !isCarried(state, it),
  );
  return recorded ? { replay: recorded.seq } : { repeat };
}

const ERASED = "This call has run already, and its result is no longer kept.";

/** The result in the `call-ended` entry at `seq`, as far as the journal has it. */
export async function recordedResult(
  { calls }: State,
  seq: number,
  read: Read,
): Promise<ToolResult> {
  const [ended] = seq > calls.erasedUpTo ? await read(entryAt(seq)) : [];
  if (!ended || !isOneOf(entries, ended) || ended.type !== "call-ended") return { text: ERASED };
  return { text: ended.result, isError: ended.outcome === "failed", endsRun: !!ended.endsRun };
}

const PAST: Readonly<Record<Repeat, string>> = {
  finished: "has run already",
  interrupted: "was under way when you were interrupted, and may have taken effect",
  timedOut: "gave no result earlier, and may have taken effect",
};

/** Tells the model why a repeat was skipped. */
export const skipped = (
  repeat: Repeat,
  reason = "A person in the chat chose to skip it.",
): string =>
  `This call was not run, because exactly the same call ${PAST[repeat]}, and a repeat needs a yes from the chat. Do not run it in another form. Go on without it, and tell the chat what is uncertain. Why there is no yes: ${reason}`;
