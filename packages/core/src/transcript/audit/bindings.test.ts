import { expect, test } from "vitest";
import { auditBindings } from "./bindings.js";

const VERSIONS = ["2026.4.15", "2026.6.8", "2026.7.35", "2026.10.1"];
const whole = { sessionId: "s", extraSystemPromptHash: "p", messageToolPolicyHash: "t" };
const bound = (binding: object, more = {}) => ({ cliSessionBindings: { cli: binding }, ...more });

function verdicts(entry: unknown, key = "agent:main:main") {
  return VERSIONS.map((version) => {
    const [finding] = auditBindings(key, entry, version).findings;
    return finding ? `${finding.reason}${finding.certain ? "" : "?"}` : "-";
  }).join(" ");
}

test.each([
  [bound(whole), "- - - -"],
  [bound({ ...whole, extraSystemPromptHash: " " }), "system-prompt system-prompt - -"],
  [
    bound({ ...whole, messageToolPolicyHash: null }),
    "- system-prompt message-policy message-policy",
  ],
  [
    bound({ sessionId: "s", mcpConfigHash: "m" }),
    "system-prompt system-prompt message-policy message-policy",
  ],
  [{ cliSessionIds: { cli: "s" } }, "system-prompt system-prompt message-policy message-policy"],
  [{ claudeCliSessionId: "s" }, "system-prompt system-prompt message-policy legacy-id"],
  [bound({ sessionId: "s", forceReuse: true }), "system-prompt - - -"],
  [bound({ ...whole, mcpConfigHash: "m" }), "mcp? mcp? mcp? mcp?"],
  [bound({ ...whole, mcpConfigHash: "m", mcpResumeHash: "r" }), "mcp? - - -"],
  [
    bound(whole, { authProfileOverride: "b" }),
    "auth-profile auth-profile? auth-profile? auth-profile?",
  ],
  [bound(whole, { groupActivationNeedsSystemIntro: true }), "system-prompt - - -"],
  [null, "- - - -"],
])("%j", (entry, expected) => {
  expect(verdicts(entry)).toBe(expected);
});

test("the oldest version loses a group's session after its intro", () => {
  expect(verdicts(bound(whole), "agent:main:discord:channel:1")).toBe("system-prompt? - - -");
});

test("without a version, a binding is judged by the one that wrote it", () => {
  const reason = (binding: object) =>
    auditBindings("k", bound(binding), undefined).findings[0]?.reason;
  expect(reason({ sessionId: "s", extraSystemPromptHash: "p" })).toBeUndefined();
  expect(reason({ sessionId: "s" })).toBe("system-prompt");
  expect(reason({ sessionId: "s", authEpochVersion: 7 })).toBe("message-policy");
});
