import { expect, test } from "vitest";
import { formatTime, nextTimeOfDay } from "./time.js";

test.each([
  ["later today", "2026-06-01T00:00Z", "04:00", "Europe/Oslo", "2026-06-01T02:00Z"],
  [
    "tomorrow, when it is that time now",
    "2026-06-01T02:00Z",
    "04:00",
    "Europe/Oslo",
    "2026-06-02T02:00Z",
  ],
  ["across a change of offset", "2026-03-28T12:00Z", "04:00", "Europe/Oslo", "2026-03-29T02:00Z"],
  ["a skipped hour", "2026-03-28T12:00Z", "02:30", "Europe/Oslo", "2026-03-29T01:30Z"],
  ["a repeated hour counts once", "2026-10-25T00:45Z", "02:30", "Europe/Oslo", "2026-10-26T01:30Z"],
  ["west of Greenwich", "2026-06-01T03:00Z", "23:30", "America/St_Johns", "2026-06-02T02:00Z"],
])("the next time of day: %s", (_, after, time, zone, expected) => {
  expect(nextTimeOfDay(Date.parse(after), time, zone)).toBe(Date.parse(expected));
});

test("times are written in the zone", () => {
  expect(formatTime(Date.parse("2026-03-04T23:30Z"), "Asia/Kathmandu")).toBe("2026-03-05 05:15");
  expect(formatTime(Date.parse("2026-01-04T23:30Z"), "Europe/London")).toBe("2026-01-04 23:30");
});
