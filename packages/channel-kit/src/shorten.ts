/** Fits a label or a title into `length` UTF-16 units, and cuts no character in half. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = new Intl.Segmenter().segment(text).containing(length - 1)?.index;
  return `${text.slice(0, cut)}…`;
}
