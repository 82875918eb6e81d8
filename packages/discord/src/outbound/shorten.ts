/** Fits a label or a title into `length` UTF-16 units, and cuts no character in half. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = new Intl.Segmenter().segment(text).containing(length - 1)?.index;
  return `${text.slice(0, cut)}…`;
}

const LONGEST_TITLE = 100;

/** Makes the title of a thread or a forum's post from a text's first words. */
export const threadTitle = (text: string): string =>
  shorten(text.replace(/\s+/g, " ").trim(), LONGEST_TITLE);
