import type { Policy } from "../policy.js";

/**
 * What the person who pressed a button is told. `press` is absent in a chat that is not listed, and
 * `isRecorded` is false when the press had nothing to record or another answer was recorded first.
 */
export function pressOutcome(
  press: { notice: string; counted?: { entry: { type: string } } } | undefined,
  isRecorded: boolean,
  { notices }: Pick<Policy, "notices">,
): { accepted: boolean; text: string } {
  if (!press) return { accepted: false, text: notices.expired };
  // Neither a refusal nor the ticking of one of several choices settles the question.
  if (!press.counted || press.counted.entry.type === "picked")
    return { accepted: false, text: press.notice };
  return { accepted: isRecorded, text: isRecorded ? press.notice : notices.expired };
}
