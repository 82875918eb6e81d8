import { expect, test } from "vitest";
import { isCron, latestCron, nextCron } from "./cron.js";

// Oslo's clocks go from 02:00 to 03:00 on 29 March, and from 03:00 to 02:00 on 25 October, at 01:00 UTC.
test.each([
  ["30 2 * * *", "03-28T23:00", "29T01:30 30T00:30"],
  ["15,45 2 * * *", "03-28T23:00", "29T01:15 29T01:45 30T00:15"],
  ["0 2,14 * * *", "03-28T23:00", "29T01:00 29T12:00 30T00:00"],
  ["0 8 * * *", "03-28T00:00", "28T07:00 29T06:00"],
  ["*/30 * * * *", "03-29T00:00", "29T00:30 29T01:00 29T01:30 29T02:00"],
  ["30 2 * * *", "10-24T23:00", "25T00:30 26T01:30"],
  ["30 2 * * *", "10-25T01:10", "26T01:30"],
  ["15,45 2 * * *", "10-24T23:00", "25T00:15 25T00:45 26T01:15"],
  ["0 2,14 * * *", "10-24T23:00", "25T00:00 25T13:00 26T01:00"],
  ["*/30 * * * *", "10-25T00:00", "25T00:30 25T01:00 25T01:30 25T02:00"],
  ["*/30 * * * *", "10-25T01:10", "25T01:30 25T02:00"],
  ["@daily", "10-24T12:00", "24T22:00 25T23:00"],
])("in Oslo, %s from %s UTC comes at %s", (pattern, from, expected) => {
  let at = Date.parse(`2026-${from}Z`);
  const times = expected.split(" ").map(() => {
    at = nextCron(pattern, at, "Europe/Oslo");
    return new Date(at).toISOString().slice(8, 16);
  });
  expect(times.join(" ")).toBe(expected);
});

test.each([
  ["0 8 * * *", "2026-01-01T08:00", "2026-01-01T08:00", "2026-01-01T08:00"],
  ["0 8 * * *", "2026-01-01T08:00", "2026-01-09T07:59", "2026-01-08T08:00"],
  ["* * * * *", "2026-01-01T08:00", "2026-01-01T08:01", "2026-01-01T08:01"],
  ["* * * 1 *", "2026-01-01T00:00", "2036-06-01T00:00", "2036-01-31T23:59"],
])("the latest match of %s from %s up to %s is %s", (pattern, ...times) => {
  const [known, now, expected] = times.map((time) => Date.parse(`${time}Z`));
  expect(latestCron(pattern, known, now, "UTC")).toBe(expected);
});

test.each(["", "daily", "* * * * * *", "0 0 30 2 *", "61 * * * *", "@reboot", "2030-01-01T10:00"])(
  "%j is no cron",
  (pattern) => expect(isCron(pattern)).toBe(false),
);
