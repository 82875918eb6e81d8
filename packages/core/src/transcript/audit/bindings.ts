import * as z from "zod";
import { lenient } from "../rows/content.js";

const nonEmptyString = lenient(z.string().trim().min(1));
const bindingSchema = z.object({
  sessionId: nonEmptyString,
  forceReuse: lenient(z.boolean()),
  authProfileId: nonEmptyString,
  authEpochVersion: lenient(z.number()),
  extraSystemPromptHash: nonEmptyString,
  messageToolPolicyHash: nonEmptyString,
  mcpConfigHash: nonEmptyString,
  mcpResumeHash: nonEmptyString,
});
type Binding = z.infer<typeof bindingSchema>;

const entrySchema = z.object({
  authProfileOverride: nonEmptyString,
  groupActivationNeedsSystemIntro: lenient(z.boolean()),
  cliSessionBindings: lenient(z.record(z.string(), lenient(bindingSchema))),
  cliSessionIds: lenient(z.record(z.string(), nonEmptyString)),
  claudeCliSessionId: nonEmptyString,
});
type SessionEntry = z.infer<typeof entrySchema>;

export interface BindingFinding {
  provider: string;
  /** The reason as OpenClaw logs it, in `cli session reset: reason=…`. */
  reason: "auth-profile" | "system-prompt" | "message-policy" | "mcp" | "legacy-id";
  /** True if the next turn resets the binding. If false, `why` says what would reset it. */
  certain: boolean;
  why: string;
}
type Verdict = Omit<BindingFinding, "provider">;

export const isGroupSession = (key: string): boolean => /:(?:group|channel):/.test(key);

const atLeast = (version: string, least: string): boolean =>
  version.localeCompare(least, "en", { numeric: true }) >= 0;

/** The oldest OpenClaw version, among those whose rules we know, that writes such a binding. */
function versionOf({ authEpochVersion = 0, messageToolPolicyHash }: Binding): string {
  if (authEpochVersion >= 7) return "2026.9.6";
  return authEpochVersion >= 5 || messageToolPolicyHash ? "2026.6.8" : "2026.4.15";
}

/** Makes OpenClaw's checks in OpenClaw's order, as far as the stored data can predict them. */
function predictReset(
  key: string,
  entry: SessionEntry,
  binding: Binding,
  version: string,
): Verdict | undefined {
  const checksPolicy = atLeast(version, "2026.6.8");
  const checksPrompt = !atLeast(version, "2026.7.35");
  const willReset = (reason: Verdict["reason"], why: string): Verdict => ({
    reason,
    certain: true,
    why,
  });
  const mayReset = (reason: Verdict["reason"], why: string): Verdict => ({
    reason,
    certain: false,
    why,
  });
  if (checksPolicy && binding.forceReuse) return undefined;
  const profile = entry.authProfileOverride;
  const hasOtherProfile = profile !== undefined && profile !== binding.authProfileId;
  if (hasOtherProfile && !checksPolicy) {
    return willReset("auth-profile", "the session now uses another auth profile");
  }
  if (checksPrompt && binding.extraSystemPromptHash === undefined) {
    return willReset("system-prompt", "no prompt hash is stored, which counts as a changed prompt");
  }
  if (checksPolicy && binding.messageToolPolicyHash === undefined) {
    const reason = checksPrompt ? "system-prompt" : "message-policy";
    return willReset(
      reason,
      "no message-tool policy hash is stored, and a turn from a chat has one",
    );
  }
  if (!checksPolicy && entry.groupActivationNeedsSystemIntro) {
    return willReset("system-prompt", "the group intro is due, and will change the prompt");
  }
  if (hasOtherProfile) {
    return mayReset("auth-profile", "if the session's new auth profile is another account");
  }
  if (!checksPolicy && isGroupSession(key)) {
    return mayReset(
      "system-prompt",
      "on the turn after a group intro, which is part of the prompt",
    );
  }
  if (binding.mcpConfigHash !== undefined && !(checksPolicy && binding.mcpResumeHash)) {
    return mayReset("mcp", "when the gateway restarts: the stored hash covers its MCP port");
  }
  return undefined;
}

/**
 * The CLI bindings of one OpenClaw session entry, and which of them OpenClaw is going to reset.
 * Without a `version`, each binding is judged by the version that seems to have written it.
 */
export function auditBindings(
  key: string,
  value: unknown,
  version: string | undefined,
): { bindings: number; findings: BindingFinding[] } {
  const entry = entrySchema.safeParse(value).data;
  if (!entry) return { bindings: 0, findings: [] };
  const bindings = new Map<string, Binding>();
  for (const [provider, sessionId] of Object.entries(entry.cliSessionIds ?? {})) {
    if (sessionId) bindings.set(provider, { sessionId });
  }
  for (const [provider, binding] of Object.entries(entry.cliSessionBindings ?? {})) {
    if (binding?.sessionId) bindings.set(provider, binding);
  }
  const legacyId = bindings.has("claude-cli") ? undefined : entry.claudeCliSessionId;
  if (legacyId) bindings.set("claude-cli", { sessionId: legacyId });
  const findings = [...bindings].flatMap(([provider, binding]): BindingFinding[] => {
    const running = version ?? versionOf(binding);
    if (legacyId && provider === "claude-cli" && atLeast(running, "2026.9.6")) {
      const why = "only claudeCliSessionId is stored, which this version does not read";
      return [{ provider, reason: "legacy-id", certain: true, why }];
    }
    const verdict = predictReset(key, entry, binding, running);
    return verdict ? [{ provider, ...verdict }] : [];
  });
  return { bindings: bindings.size, findings };
}
