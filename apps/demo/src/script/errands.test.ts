import { expect, test } from "vitest";
import { PAY, SLOW_JOB } from "../stack/office.js";
import { reportOn } from "./errands.js";

test.each([
  [PAY, "I tried to pay again, and was stopped."],
  [SLOW_JOB, "I tried to start the job again, and was stopped."],
])("a skipped repeat of %s is reported in the script's own words", (tool, report) => {
  const result = `PreToolUse:${tool} hook error: This call was not run, because it is a repeat.`;
  expect(reportOn(tool, result)).toBe(report);
});
