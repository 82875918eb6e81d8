import * as z from "zod";

/** Checks a factory's options, and throws an error that names each wrong key. */
export function parseOptions<Schema extends z.ZodType>(
  factory: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  throw new Error(`Invalid options for ${factory}():\n${z.prettifyError(result.error)}`);
}

/** An error's message without the given secrets, fit for a log or the journal. */
export function describeError(
  error: unknown,
  secrets: readonly (string | undefined)[] = [],
): string {
  let text = error instanceof Error ? error.message : String(error);
  for (const secret of secrets) if (secret) text = text.replaceAll(secret, "[redacted]");
  return text;
}
