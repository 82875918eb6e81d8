import { isAlreadySent } from "../../delivery/settle.js";
import type { Moment } from "../kernel/environment.js";
import type { NewEntry, State } from "../machine.js";
import { isSpeech } from "./entries.js";
import type { OutboxSettings } from "./settings.js";

/** Puts the assistant's own words through `beforeSend`. Only its result is journalled. */
export async function screenReplies(
  entries: readonly NewEntry[],
  { turn: open }: State,
  { now: at, policy }: Moment<OutboxSettings>,
  beforeSend: (text: string) => Promise<string | undefined>,
): Promise<NewEntry[]> {
  const screened: NewEntry[] = [];
  let isWithheld = false;
  for (const entry of entries) {
    // A handover's notice holds the model's reason. The people are pinged whatever the verdict.
    if (entry.type === "reply" && entry.ping) {
      screened.push({ ...entry, text: (await beforeSend(entry.text)) || policy.notices.withheld });
      continue;
    }
    if (entry.type !== "reply" || !isSpeech(entry) || entry.file) {
      // A file is withheld if the text that it comes with was withheld.
      if (!(isWithheld && entry.type === "reply" && entry.file)) screened.push(entry);
      continue;
    }
    const { turn } = entry;
    const sends = (turn !== undefined && open?.sends) || [];
    const text = await beforeSend(entry.text);
    isWithheld = !text;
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
      screened.push({ ...entry, source: "notice", text: policy.notices.withheld });
  }
  // A turn's keys count its replies, so a gap would give a later reply the key of one of these.
  const keys = entries.flatMap((it) =>
    it.type === "reply" && it.turn !== undefined ? [it.key] : [],
  );
  return screened.map((it) =>
    it.type === "reply" && it.turn !== undefined ? { ...it, key: keys.shift() ?? it.key } : it,
  );
}
