// Recognises a call that has run in this turn already, or may have.

import type { CallView, ToolResult } from "../../ports/runner.js";
import { isOneOf, type Read } from "../kernel/entry.js";
import type { Repeat } from "../questions/ask.js";
import { entries } from "./entries.js";
import type { State } from "./needs.js";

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
  const finished = calls.finished.filter((it) => it.digest === digest);
  const unknown = calls.unknown.findLast((it) => it.digest === digest);
  if (unknown && unknown.seq > (finished.at(-1)?.seq ?? 0))
    return unknown.seq > calls.runFrom ? "timedOut" : "interrupted";
  return unknown || finished.some(({ seq }) => seq < calls.runFrom) ? "finished" : undefined;
}

const ERASED = "This call has run already, and its result is no longer kept.";

/** The result that a finished call gave, as far as the journal has it. */
export async function recordedResult(
  { calls }: State,
  digest: string,
  read: Read,
): Promise<ToolResult> {
  const seq = calls.finished.findLast((it) => it.digest === digest)?.seq ?? 0;
  const [ended] = seq > calls.erasedUpTo ? await read({ after: seq - 1, before: seq + 1 }) : [];
  if (!ended || !isOneOf(entries, ended) || ended.type !== "call-ended") return { text: ERASED };
  return { text: ended.result, isError: ended.outcome === "failed", endsRun: !!ended.endsRun };
}

const PAST: Readonly<Record<Repeat, string>> = {
  finished: "has run in this turn already",
  interrupted: "was under way when you were interrupted, and may have taken effect",
  timedOut: "took too long earlier, and may have taken effect",
};

/** Tells the model why a repeat was skipped. */
export const skipped = (
  repeat: Repeat,
  reason = "A person in the chat chose to skip it.",
): string =>
  `This call was not run, because exactly the same call ${PAST[repeat]}, and a repeat needs a yes from the chat. Do not run it in another form. Go on without it, and tell the chat what is uncertain. Why there is no yes: ${reason}`;
