/** Builds a regular expression that matches any of `patterns` at the start of a text. */
export const startsWithAny = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`);

/** A date and a time as OpenClaw writes them: in UTC, or in a named zone. */
export const TIME = String.raw`(?:[A-Za-z]{3} )?\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| [A-Za-z][\w+:/-]{1,30})`;

/** The timestamp that OpenClaw puts before a message from one of its own clients. */
export const TIMESTAMP = /^\[[A-Za-z]{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\] ?/;

/** A text's lines, which can be searched any number of times in linear time. */
export interface Lines {
  raw: string[];
  trimmed: string[];
  /** The index after the next line that equals `closer`. `from` must not decrease between calls. */
  after(closer: string, from: number): number | undefined;
}

export function linesOf(text: string): Lines {
  const raw = text.split("\n");
  const trimmed = raw.map((line) => line.trim());
  // Searching again for a closing line that is absent would take quadratic time.
  const absent = new Set<string>();
  function after(closer: string, from: number): number | undefined {
    const found = absent.has(closer) ? -1 : trimmed.indexOf(closer, from);
    if (found < 0) absent.add(closer);
    return found < 0 ? undefined : found + 1;
  }
  return { raw, trimmed, after };
}
