/**
 * Shortens `text` and adds an ellipsis. A surrogate pair is never halved: platforms refuse that.
 */
export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/\p{Surrogate}$/u, "")}…` : text;

/** Writes invisible characters, and characters that reorder text, as `\uXXXX` escapes. */
export const spellOut = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu, (found) =>
    found
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );

const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((n, run) => Math.max(n, run.length + 1), least));

/** Markdown that shows `text` as it is, on one line. */
export function codeSpan(text: string): string {
  const shown = spellOut(text).replaceAll("\n", "\\n");
  const fence = fenceFor(shown, 1);
  return fence.length > 1 ? `${fence} ${shown} ${fence}` : `${fence}${shown}${fence}`;
}

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${spellOut(text)}\n${fence}`;
}
