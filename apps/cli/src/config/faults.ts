import { closest } from "fastest-levenshtein";
import * as z from "zod";
import type { ConfigFault } from "./document.js";

function nearest(word: string, candidates: readonly string[]): string | undefined {
  const lower = candidates.map((candidate) => candidate.toLowerCase());
  return candidates[lower.indexOf(closest(word.toLowerCase(), lower))];
}

/** Rewords zod's most common complaints. A schema's own message takes precedence. */
function reword(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    const known = Object.keys(issue.inst.shape);
    return issue.keys
      .map((key) => `Unknown key. The nearest is "${nearest(key, known)}".`)
      .join("\n");
  }
  if (issue.code === "invalid_value") {
    const values = issue.values.map(String);
    const listed = values.map((value) => `"${value}"`).join(", ");
    return `Expected one of ${listed}. The nearest is "${nearest(String(issue.input), values)}".`;
  }
  if (issue.code === "invalid_type") {
    const kinds: Record<string, string> = {
      array: "a list in [ ]",
      object: "an object in { }",
      record: "an object in { }",
      string: "text in quotes",
      number: "a number, without quotes",
      int: "a whole number",
      boolean: "true or false, without quotes",
    };
    const expected = kinds[issue.expected] ?? issue.expected;
    return issue.input === undefined
      ? `This key is required. Add it, as ${expected}.`
      : `Expected ${expected}.`;
  }
  return undefined;
}

function toFaults(issue: z.core.$ZodIssue): ConfigFault[] {
  if (issue.code === "invalid_union") {
    // Of the forms that a key may take, the one whose faults lie inside the value is the one meant.
    const meant = issue.errors.find((faults) => faults.some(({ path }) => path.length > 0));
    const inside = meant?.map((fault) => ({ ...fault, path: [...issue.path, ...fault.path] }));
    if (inside) return inside.flatMap(toFaults);
  }
  if (issue.code !== "unrecognized_keys") return [issue];
  const messages = issue.message.split("\n");
  return issue.keys.map((key, index) => ({
    path: [...issue.path, key],
    message: messages[index] ?? issue.message,
  }));
}

/** Parses `value`, and words each fault for somebody who is editing the config. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { data: z.output<Schema>; faults?: undefined } | { faults: ConfigFault[] } {
  // A config is read once, so compiling a parser for it would only slow the start.
  const result = schema.safeParse(value, { error: reword, jitless: true });
  return result.success ? { data: result.data } : { faults: result.error.issues.flatMap(toFaults) };
}
