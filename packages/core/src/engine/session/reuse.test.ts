import fc from "fast-check";
import { expect, test } from "vitest";
import { setCliSessionBinding } from "../../cli-session-binding.js";
import { resolveCliSessionReuse } from "./reuse.js";

const RESUME = { action: "resume", sessionId: "s" };
const fresh = (invalidatedReason) => ({ action: "fresh", invalidatedReason });
const auth = { authProfileId: "work", authEpoch: "1" };
const binding = { sessionId: "s", ...auth, extraSystemPromptHash: "a", mcpConfigHash: "a" };

test.each([
  ["no binding", { ...auth }, { action: "fresh" }],
  ["a blank session id", { binding: { sessionId: " " } }, { action: "fresh" }],
  ["nothing changed", { binding, ...auth }, RESUME],
  ["other hashes", { binding, ...auth, extraSystemPromptHash: "b", mcpConfigHash: "b" }, RESUME],
  [
    "a binding without auth fields",
    { binding: { sessionId: "s", mcpConfigHash: "a" }, ...auth },
    RESUME,
  ],
  ["another profile", { binding, ...auth, authProfileId: "home" }, fresh("auth-profile")],
  ["a profile that is gone", { binding, authEpoch: "1" }, fresh("auth-profile")],
  ["another epoch", { binding, ...auth, authEpoch: "2" }, fresh("auth-epoch")],
  ["both changed", { binding, authProfileId: "home", authEpoch: "2" }, fresh("auth-profile")],
])("%s", (_, turn, decision) => {
  expect(resolveCliSessionReuse(turn)).toStrictEqual(decision);
});

test("whatever was stored resumes under the same account, and blank fields are not stored", () => {
  const field = fc.constantFrom(undefined, "", "  ", "a", " a ");
  const property = fc.property(field, field, (authProfileId, authEpoch) => {
    const entry = { cliSessionBindings: { other: { sessionId: "kept" } } };
    setCliSessionBinding(entry, "claude-cli", { sessionId: "s", authProfileId, authEpoch });
    const stored = entry.cliSessionBindings["claude-cli"];
    expect(resolveCliSessionReuse({ binding: stored, authProfileId, authEpoch })).toEqual(RESUME);
    expect(Object.values(stored).every((value) => value === "a" || value === "s")).toBe(true);
    expect(entry.cliSessionBindings.other).toEqual({ sessionId: "kept" });
  });
  fc.assert(property, { seed: 1 });
});
