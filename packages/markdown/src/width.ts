import { eastAsianWidth } from "get-east-asian-width";

const PLAIN_ASCII = /^[ -~]*$/;
const EMOJI = /\p{Emoji_Presentation}|.[\ufe0f\u20e3]/u;
const INVISIBLE = /^[\p{Mn}\p{Me}\p{Cf}\p{Cc}]+$/u;

const graphemes = new Intl.Segmenter();

/** How many columns a short text takes in a monospaced font. */
export function displayWidth(text: string): number {
  if (PLAIN_ASCII.test(text)) return text.length;
  let width = 0;
  for (const { segment } of graphemes.segment(text)) {
    if (INVISIBLE.test(segment)) continue;
    width += EMOJI.test(segment) ? 2 : eastAsianWidth(segment.codePointAt(0) ?? 0);
  }
  return width;
}
