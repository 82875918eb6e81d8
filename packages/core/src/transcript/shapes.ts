/** A regular expression for any of `shapes`, at the start of a text. */
export const startsWithAny = (shapes: readonly RegExp[]): RegExp =>
  new RegExp(`^(?:${shapes.map(({ source }) => source).join("|")})`);

/** A date and a time as OpenClaw writes them: in UTC, or in a named zone. */
export const TIME = String.raw`(?:[A-Za-z]{3} )?\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| [A-Za-z][\w+:/-]{1,30})`;

/** What the gateway puts before a message that came from its own clients. */
export const TIMESTAMP = /^\[[A-Za-z]{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\] ?/;

/** A text's lines, which can be searched any number of times in linear time. */
export interface Lines {
  raw: string[];
  trimmed: string[];
  /** The place after the next line that is `closer`. `from` must never go back. */
  after(closer: string, from: number): number | undefined;
}

export function linesOf(text: string): Lines {
  const raw = text.split("\n");
  const trimmed = raw.map((line) => line.trim());
  // A search that reached the end is not made again.
  const absent = new Set<string>();
  function after(closer: string, from: number): number | undefined {
    const found = absent.has(closer) ? -1 : trimmed.indexOf(closer, from);
    if (found < 0) absent.add(closer);
    return found < 0 ? undefined : found + 1;
  }
  return { raw, trimmed, after };
}
