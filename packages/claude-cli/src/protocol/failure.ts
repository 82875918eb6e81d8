import type { Failure } from "@turnkeeper/core/adapter";

/** What the CLI said about an error, gathered from its events. */
export interface Symptoms {
  text: string;
  status?: number | undefined;
  /** The CLI's own names for what happened. */
  codes: readonly (string | undefined)[];
}

// The order matters, because a refusal and an overlong prompt also come as `invalid_request`.
const BY_CODE: readonly (readonly [Failure, ...string[]])[] = [
  ["session-missing", "resume_target_not_found", "resume_failed"],
  ["refusal", "refusal"],
  ["too-long", "prompt_too_long", "request_too_large", "blocking_limit"],
  ["auth", "authentication_failed", "oauth_org_not_allowed", "org_disabled_credential"],
  ["billing", "billing_error"],
  ["rate-limit", "rate_limit"],
  ["unknown-model", "model_not_found"],
];

const BY_STATUS: Readonly<Record<number, Failure>> = {
  401: "auth",
  402: "billing",
  403: "auth",
  413: "too-long",
  429: "rate-limit",
};

// The API also answers 400 to faults of the account, which only the words tell from a bad request.
const BY_WORDS: readonly (readonly [Failure, RegExp])[] = [
  ["rate-limit", /\b(usage|spend(ing)?) limits?\b/i],
  ["billing", /\bcredit balance\b|\bextra usage\b/i],
  ["auth", /\borganization has been disabled\b|\baccept .{0,40}\bterms\b/i],
  ["unknown-model", /\b(invalid|unknown) model\b|\bmodel identifier is invalid\b/i],
  ["too-long", /\b(prompt|input|conversation) (is )?too long\b/i],
];

/** A failed compaction gives its status only in words. */
const statusOf = ({ status, text }: Symptoms): number =>
  status ?? Number(/API Error: \D{0,20}(\d{3})\b/.exec(text)?.[1]);

/** Gives the status or the CLI's names for an error, and none of the text, which may quote the talk. */
export function summarise(symptoms: Symptoms): string {
  const status = statusOf(symptoms);
  if (status) return `The API answered ${status}.`;
  const names = symptoms.codes.filter((code) => code && /^[a-z_]+$/.test(code));
  return `claude reported an error (${names.join(", ") || "unnamed"}).`;
}

export function classify(symptoms: Symptoms): Failure {
  const { text, codes } = symptoms;
  const status = statusOf(symptoms);
  const known =
    BY_CODE.find(([, ...names]) => names.some((name) => codes.includes(name)))?.[0] ??
    BY_STATUS[status] ??
    (status >= 500 ? "overloaded" : BY_WORDS.find(([, words]) => words.test(text))?.[0]);
  if (known) return known;
  if (status === 400 || codes.includes("invalid_request")) return "bad-request";
  return codes.includes("server_error") || codes.includes("overloaded") ? "overloaded" : "other";
}

/** The time that the API names when a spending limit is reached. */
export function resetTimeIn(text: string): number | undefined {
  const [, day, time] = /regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) UTC/.exec(text) ?? [];
  return Date.parse(`${day}T${time}Z`) || undefined;
}
