export const isPerson = (id: string): boolean => /^[UW][A-Z\d]+$/.test(id);
export const isUserGroup = (id: string): boolean => /^S[A-Z\d]+$/.test(id);
export const isDirectChannel = (id: string): boolean => id.startsWith("D");

// A message's id is its `ts`: the time in seconds, with six decimals, unique in its channel.

export const isTs = (id: string): boolean => /^\d+\.\d+$/.test(id);
export const compareTs = (a: string, b: string): number => Number(a) - Number(b);
export const isAfter = (a: string, b: string): boolean => compareTs(a, b) > 0;
export const timeOf = (ts: string): number => Math.floor(Number(ts) * 1000);
export const tsAt = (time: number): string => (time / 1000).toFixed(6);
