import { textRanges } from "@turnkeeper/core/adapter";
import type { Formatted, Span } from "./formatted.js";

/**
 * Returns a function that slices the text together with its spans. `start` must not decrease
 * between calls, which keeps each call's work in proportion to its slice.
 */
function slicer({ text, spans }: Formatted): (start: number, end: number) => Formatted {
  let open: Span[] = [];
  let next = 0;
  return (start, end) => {
    for (let span = spans[next]; span && span.start < start; span = spans[++next]) open.push(span);
    open = open.filter((span) => span.end > start);
    const inside = [...open];
    for (let at = next, span = spans[at]; span && span.start < end; span = spans[++at])
      inside.push(span);
    return {
      text: text.slice(start, end),
      spans: inside
        .map((span) => ({
          ...span,
          start: Math.max(span.start, start) - start,
          end: Math.min(span.end, end) - start,
        }))
        .filter((span) => span.start < span.end),
    };
  };
}

interface SplitOptions {
  /** Finding where a part ends is costly, so the text after this many parts is left out. */
  most?: number | undefined;
  /** A part in which this finds nothing counts as blank. */
  visible?: RegExp;
}

/** Cuts a text into parts that `fits` accepts, none blank, and each with its own spans. */
export function split(
  whole: Formatted,
  limit: number,
  fits: (part: Formatted) => boolean,
  { most = Infinity, visible = /\S/ }: SplitOptions = {},
): Formatted[] {
  const [tried, kept] = [slicer(whole), slicer(whole)];
  const ranges = textRanges(whole.text, limit, (start, end) => fits(trim(tried(start, end))));
  const parts: Formatted[] = [];
  for (const { start, end } of ranges) {
    const part = trim(kept(start, end));
    if (visible.test(part.text)) parts.push(part);
    if (parts.length >= most) break;
  }
  return parts;
}

/** Trims a part. Platforms trim messages too, so an indented first line is styled as code. */
function trim(part: Formatted): Formatted {
  const text = part.text.trimEnd();
  const firstVisible = Math.max(0, text.search(/\S/));
  const start = text.lastIndexOf("\n", firstVisible) + 1;
  const end = `${text}\n`.indexOf("\n", firstVisible);
  const onLine = part.spans.filter((span) => span.start < end && span.end > start);
  const isInCode = onLine.some(({ type, start }) => type === "pre" && start <= firstVisible);
  const isIndented = onLine.length === 0 && /\t| {2}/.test(text.slice(start, firstVisible));
  const from = isInCode || isIndented ? start : firstVisible;
  const trimmed = slicer(part)(from, text.length);
  if (isIndented) trimmed.spans.unshift({ type: "code", start: 0, end: end - start });
  return trimmed;
}
