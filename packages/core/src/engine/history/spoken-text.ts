import { bothEnds } from "../../search/words.js";
import type { AnyEntry } from "../kernel/entry.js";
import { isTalk } from "./talk.js";

export const SPOKEN_TYPES: readonly string[] = [
  "message",
  "edited",
  "said",
  "desk-said",
  "transcribed",
  "imported",
  "passage",
  "prompt",
  "post",
];

/** Of longer outside data, only this much of each end is searched, so that logs do not slow a chat. */
const DATA_CHARS_PER_END = 2000;

/** The text of an entry that `recall` can find, if it has any. */
export function spokenText(entry: AnyEntry): string | undefined {
  if (!isTalk(entry)) return undefined;
  switch (entry.type) {
    case "message":
    case "edited": {
      const { sender, text, forward, attachments = [] } = entry.message;
      const attached = attachments.flatMap(({ name, text }) => (text ? [name, text] : [name]));
      return [sender.name, ...(forward?.author ? [forward.author] : []), text, ...attached].join(
        " ",
      );
    }
    case "imported":
      return `${entry.speaker ?? ""} ${entry.text}`;
    case "passage":
      return `${entry.name} ${entry.text}`;
    case "prompt":
    case "post":
      return entry.data && bothEnds(entry.data, DATA_CHARS_PER_END);
    case "said":
    case "desk-said":
    case "transcribed":
      return entry.text;
    default:
      return undefined;
  }
}
