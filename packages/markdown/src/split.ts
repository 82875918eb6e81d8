import { splitText } from "@turnkeeper/core/adapter";
import type { Formatted, Span } from "./page.js";

/**
 * Gives stretches of a text with their spans. `start` must never go back from one call to the next,
 * which keeps each call's work to the size of its stretch.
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

/** Cuts a text into parts that `fits` accepts, none blank, and each with its own spans. */
export function split(
  whole: Formatted,
  limit: number,
  fits: (part: Formatted) => boolean,
): Formatted[] {
  const [tried, kept] = [slicer(whole), slicer(whole)];
  return splitText(whole.text, limit, (start, end) => fits(trim(tried(start, end))))
    .map(({ start, end }) => trim(kept(start, end)))
    .filter(({ text }) => text !== "");
}

/** Both platforms trim a message, so a first line that is indented goes as code. */
function trim(part: Formatted): Formatted {
  const text = part.text.trimEnd();
  const ink = Math.max(0, text.search(/\S/));
  const start = text.lastIndexOf("\n", ink) + 1;
  const end = `${text}\n`.indexOf("\n", ink);
  const onLine = part.spans.filter((span) => span.start < end && span.end > start);
  const isInCode = onLine.some(({ type, start }) => type === "pre" && start <= ink);
  const isIndented = onLine.length === 0 && /\t| {2}/.test(text.slice(start, ink));
  const from = isInCode || isIndented ? start : ink;
  const isWhole = from === 0 && text === part.text;
  const trimmed = isWhole ? part : slicer(part)(from, text.length);
  if (isIndented) trimmed.spans.unshift({ type: "code", start: 0, end: end - start });
  return trimmed;
}
