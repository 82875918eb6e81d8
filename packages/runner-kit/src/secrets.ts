// Finds the secrets among what an agent or its MCP servers are given. A secret is known by its name,
// by its place in a URL, or by looking random. An ordinary value, such as `production`, must not
// count: it would vanish from answers, and from the commands that people are asked to approve.

import { unescape as decodeUrl } from "node:querystring";
import { describeError } from "@turnkeeper/core/adapter";

/** Shorter values are flags and numbers, and redacting them would shred the text. */
export const MIN_SECRET_LENGTH = 6;
const MIN_RANDOM_LENGTH = 16;
const MAX_DETAIL_LENGTH = 2000;

/** Matches `apiKey` and `TOKEN_2`, but not `keyspace`, `MAX_TOKENS` or `KEY_FILE`. */
const SECRET_NAME =
  /SECRET|PASS(WORD|WD|PHRASE|CODE)|(KEYS?|PASS|TOKEN|AUTHORIZATION)(?![a-z]|[_-](FILE|PATH|LIMIT))/i;
const PUBLIC_HEADER = /^(Accept(-\w+)?|Content-Type|User-Agent|[\w-]+-Version)$/i;
const HEADER_LINE = /^\s*([\w-]+)\s*:(.*)/;
/** `name=value`, as in a query or a connection string, or `name: "value"`, as in JSON. */
const PAIR = /(?<![\w-])([\w-]+)(?==([^\s"'&;]+)|"?\s*[:=]\s*"([^"\\]+)")/g;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;

/** A word looks random if it has a dozen letters and digits in a row, with some of each. */
const looksRandom = (word: string): boolean =>
  word.length >= MIN_RANDOM_LENGTH &&
  (word.match(/[a-z\d]{12,}/gi) ?? []).some((run) => /\d/.test(run) && /\D/.test(run));

/** A slash divides the parts of a URL, but elsewhere it may belong to a key in Base64. */
const wordsOf = (text: string): string[] =>
  text
    .split(text.includes("://") ? /[^\w+.~%-]/ : /[^\w+.~%/-]/)
    .filter((word) => !/^[.~]*\//.test(word));

const asSecret = (value: string): string[] =>
  [value.trim().replace(/^(Bearer|Basic) /i, "")].filter((it) => it.length >= MIN_SECRET_LENGTH);

/** The secrets within a URL, a file of settings or any other text. */
export function secretsInText(text: string): string[] {
  const named = [...text.matchAll(PAIR)].flatMap(([, name = "", bare, quoted = ""]) =>
    SECRET_NAME.test(name) ? (bare ?? quoted) : [],
  );
  const passwords = text.match(URL_PASSWORD) ?? [];
  return [...named, ...passwords, ...wordsOf(text).filter(looksRandom)]
    .flatMap((secret) => [secret, decodeUrl(secret)])
    .flatMap(asSecret);
}

/** The secrets in the value of a variable or an option. */
export function secretsInValue(name: string, value: string): string[] {
  // An error quotes a header's value without its name, and without the other headers.
  if (/HEADERS?$/i.test(name))
    return value.split("\n").flatMap((line) => {
      const [, header = "", text = line] = HEADER_LINE.exec(line) ?? [];
      return secretsInHeader(header, text);
    });
  return [...(SECRET_NAME.test(name) ? asSecret(value) : []), ...secretsInText(value)];
}

/** Services name the header for their key as they like, so all but the well-known headers count. */
export const secretsInHeader = (name: string, value: string): string[] =>
  PUBLIC_HEADER.test(name) ? [] : [...asSecret(value), ...secretsInText(value)];

/** The option before an argument, as in `--token VALUE`, counts as that argument's name. */
export const secretsInArguments = (args: readonly string[]): string[] =>
  args.flatMap((arg, index) => {
    const before = args[index - 1] ?? "";
    return secretsInValue(/^-[\w-]+$/.test(before) && !arg.startsWith("-") ? before : "", arg);
  });

/** An error or an agent's output, shortened for a log, without these secrets or any that show as one. */
export const errorDetail = (error: unknown, secrets: readonly string[]): string =>
  describeError(error, secrets)
    .replace(/sk-ant-[\w-]+|Bearer [\w-]+|(?<=:\/\/)[^\s/@]+(?=@)/g, "[redacted]")
    .trim()
    .slice(0, MAX_DETAIL_LENGTH);
