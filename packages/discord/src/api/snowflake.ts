// A Discord id, or snowflake, is a 64-bit number that begins with the time of its making.

const DISCORD_EPOCH = 1_420_070_400_000n;

export const isSnowflake = (id: string): boolean => /^\d{1,20}$/.test(id);

export const timeOf = (id: string): number => Number((BigInt(id) >> 22n) + DISCORD_EPOCH);

/** The highest id that Discord can have given out by `time`. */
export function lastIdAt(time: number): string {
  const next = (BigInt(Math.floor(time)) + 1n - DISCORD_EPOCH) << 22n;
  return next > 0n ? String(next - 1n) : "0";
}

export const idBefore = (id: string): string => String(BigInt(id) - 1n);

export const isAfter = (id: string, other: string): boolean => BigInt(id) > BigInt(other);

export const idAfter = (id: string): string => String(BigInt(id) + 1n);

/** Sorts ids from the oldest to the newest. */
export const compareIds = (id: string, other: string): number => Number(BigInt(id) - BigInt(other));
