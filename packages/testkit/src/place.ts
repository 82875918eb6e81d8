import type { Place } from "@turnkeeper/core";

export const isSamePlace = (a: Place, b: Place): boolean =>
  a.chat === b.chat && a.thread === b.thread;
