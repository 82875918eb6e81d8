import { DAY, formatTime } from "../time.js";
import { indexWords } from "./words.js";

/** The date that a query mentions. `day` is set only together with `month`. */
export interface Period {
  year?: number | undefined;
  month?: number | undefined;
  day?: number | undefined;
}

const LANGUAGES = "en es pt fr de it nl pl ru uk tr id ar hi".split(" ");
let monthNames: Map<string, number> | undefined;

/**
 * Maps month names to their numbers. Each name is listed both alone and as it appears in a date,
 * since some languages inflect it there. If two languages share a name, the one listed first wins.
 */
function listMonths(): Map<string, number> {
  const names = LANGUAGES.toReversed().flatMap((language) =>
    ([undefined, "numeric"] as const).flatMap((day) => {
      const format = new Intl.DateTimeFormat(language, { month: "long", day, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, month): [string, number] => {
        const part = format.formatToParts(Date.UTC(2000, month)).find((p) => p.type === "month");
        return [indexWords(part?.value ?? "").join(" "), month + 1];
      });
    }),
  );
  return new Map(names);
}

/** `2026-03`, `2026-03-04`, `2026年3月4日` or `3월 4일`. */
const NUMERIC = /(?:\b(\d{4})-(\d\d?)(?:-(\d\d?))?)|(?:(\d\d?)[月월]\s?(\d\d?(?=[日일号]))?)/;

export function periodOf(query: string): Period | undefined {
  const words = indexWords(query);
  const number = (pattern: RegExp): number | undefined =>
    Number.parseInt(words.find((word) => pattern.test(word)) ?? "", 10) || undefined;
  const year = number(/^(19|20)\d\d$/);
  const numeric = NUMERIC.exec(query);
  if (numeric) {
    const [month, day] = [numeric[2] ?? numeric[4], numeric[3] ?? numeric[5]];
    return { year, month: Number(month), day: Number(day) || undefined };
  }
  monthNames ??= listMonths();
  const month = words.map((word) => monthNames?.get(word)).find(Boolean);
  if (month) return { year, month, day: number(/^\d\d?\p{L}{0,2}$/u) };
  return year ? { year } : undefined;
}

/**
 * How close a message's time is to the period, from 0 to 1. Days after the period count as half as
 * far, since people talk about an event after it happened.
 */
export function dateCloseness({ year, month, day }: Period, at: number, timeZone: string): number {
  const said = new Date(formatTime(at, timeZone).slice(0, 10));
  if (month === undefined) return said.getUTCFullYear() === year ? 0.3 : 0;
  const start = Date.UTC(year ?? said.getUTCFullYear(), month - 1, day ?? 1);
  const end = day ? start : Date.UTC(year ?? said.getUTCFullYear(), month, 0);
  const [early, late] = [(start - said.getTime()) / DAY, (said.getTime() - end) / DAY];
  const distance = Math.max(0, early, late / 2);
  return (day ? 1 : 0.7) / (1 + (distance / 3) ** 2);
}

/**
 * An artificial index word for a month, which no person would type. Without a year, the result is a
 * prefix of that month's word in every year.
 */
export const monthWord = (month: number, year?: number): string =>
  `0month${String(month).padStart(2, "0")}y${year ?? ""}`;
