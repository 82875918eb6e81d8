// string-width does this too, but merely importing it would add tens of milliseconds to each start.

import { eastAsianWidth } from "get-east-asian-width";

const ASCII = /^[ -~]*$/;
const EMOJI = /\p{Emoji_Presentation}|.[\ufe0f\u20e3]/u;
const INVISIBLE = /^[\p{Mn}\p{Me}\p{Cf}\p{Cc}]+$/u;

let graphemes: Intl.Segmenter | undefined;

/** How many columns a short text takes in a monospaced font. */
export function displayWidth(text: string): number {
  if (ASCII.test(text)) return text.length;
  graphemes ??= new Intl.Segmenter();
  let width = 0;
  for (const { segment } of graphemes.segment(text)) {
    if (INVISIBLE.test(segment)) continue;
    width += EMOJI.test(segment) ? 2 : eastAsianWidth(segment.codePointAt(0) ?? 0);
  }
  return width;
}
