import * as z from "zod";

/** Checks a factory's options, and throws an error that names each wrong key. */
export function parseOptions<Schema extends z.ZodType>(
  factory: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  // Options are read once, so compiling a parser for them would only slow the start.
  const result = schema.safeParse(options, { jitless: true });
  if (result.success) return result.data;
  throw new Error(`Invalid options for ${factory}():\n${z.prettifyError(result.error)}`);
}

/** The text without the given secrets, also where JSON or a URL has escaped one. */
export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  const forms = secrets.flatMap((secret) =>
    secret ? [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)] : [],
  );
  // The longest go first, because removing a secret from within another would leave the other's rest.
  return [...new Set(forms)]
    .sort((a, b) => b.length - a.length)
    .reduce((left, form) => left.replaceAll(form, "[redacted]"), text);
}

/** An error's message without the given secrets, fit for a log or the journal. */
export function describeError(
  error: unknown,
  secrets: readonly (string | undefined)[] = [],
): string {
  return redact(error instanceof Error ? error.message : String(error), secrets);
}
