import { isAlreadySent } from "../../delivery/settle.js";
import type { NewEntry, State } from "../machine.js";
import { wordNotice } from "../notices.js";
import type { Moment } from "../step.js";
import { isSpeech } from "./replies.js";

/** Puts the assistant's own words through `beforeSend`. What that gives is all that is journalled. */
export async function screenReplies(
  entries: readonly NewEntry[],
  { turn: open }: State,
  { now: at, policy }: Moment,
  beforeSend: (text: string) => Promise<string | undefined>,
): Promise<NewEntry[]> {
  const screened: NewEntry[] = [];
  for (const entry of entries) {
    if (entry.type !== "reply" || !isSpeech(entry)) {
      screened.push(entry);
      continue;
    }
    const { turn } = entry;
    const sends = (turn !== undefined && open?.sends) || [];
    const text = await beforeSend(entry.text);
    if (text !== entry.text)
      screened.push({ type: "screened", at, turn, verdict: text ? "changed" : "withheld" });
    if (text && !isAlreadySent(text, sends)) screened.push({ ...entry, text });
    // A preview must not stay behind as half an answer.
    if (
      !text &&
      turn !== undefined &&
      open?.previewed &&
      sends.length === 0 &&
      open.screened !== "withheld"
    )
      screened.push({ ...entry, source: "notice", text: wordNotice({ name: "withheld" }, policy) });
  }
  return screened;
}
