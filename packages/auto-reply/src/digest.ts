import { createHash } from "node:crypto";

/** JSON with each object's keys in order, so that the same input is the same text. */
const canonical = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, it: unknown) =>
    it && typeof it === "object" && !Array.isArray(it)
      ? Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1)))
      : it,
  );

/** A short name for a value, from which the value cannot be read. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(canonical(value)).digest("hex").slice(0, 32);
