import { expect, test } from "vitest";
import { redact } from "./options.js";

test.each([
  ["as it is", 'p@ss"word'],
  ["in JSON", 'p@ss\\"word'],
  ["in a URL", "p%40ss%22word"],
  ["that holds another secret", 'me:p@ss"word@db'],
])("a secret %s is redacted whole", (_, written) => {
  expect(redact(`(${written})`, ['p@ss"word', undefined, "", 'me:p@ss"word@db'])).toBe(
    "([redacted])",
  );
});
