/** The wait after `failures` failures in a row: 250 ms at first, doubling up to `mostMs`. */
export function backoff(failures: number, mostMs = 5000): number {
  return Math.min(250 * 2 ** Math.max(0, failures - 1), mostMs);
}
