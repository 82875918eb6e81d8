const MAX_SOURCE = 250_000;
const MAX_WORK = 4_000_000;
/** A table's cell takes far more memory than a step of a search takes time. */
const CELL_WORK = 20;

/**
 * Whether that renderer could freeze the bot or run out of memory. Its work is quadratic in a run of
 * marks or spaces, and it pads each row of a table to the header's length.
 */
export function isTooCostly(markdown: string): boolean {
  if (markdown.length > MAX_SOURCE) return true;
  // It copies the paragraph for each code span, which is quick for each character.
  let work = ((markdown.match(/`+/g)?.length ?? 0) * markdown.length) / 100;
  for (const [run] of markdown.matchAll(/[*_~`[\]\\!>\s]{100,}/g)) work += run.length ** 2;
  let columns = 0;
  for (const line of markdown.split("\n")) {
    columns = line.trim() === "" ? 0 : Math.max(columns, line.split("|").length - 1);
    work += columns * CELL_WORK;
  }
  return work > MAX_WORK;
}
