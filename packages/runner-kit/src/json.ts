import { readFileSync } from "node:fs";

/** The part of a zod schema that is needed here. */
interface Schema<T> {
  safeParse(value: unknown): { data?: T };
}

/** Gives nothing if the text is not JSON of the schema's shape. */
export function parseJson<T>(schema: Schema<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Gives nothing if the file is missing, unreadable or of another shape. */
export function readJson<T>(schema: Schema<T>, path: string): T | undefined {
  try {
    return parseJson(schema, readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
