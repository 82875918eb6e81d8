// The only code that knows of earlier journal formats. What it gives is checked like a new entry.

type Stored = Record<string, unknown>;

/** Gives an entry of format 1 or 2 the shape that is written today. */
export function upgrade(stored: Stored): Stored {
  switch (stored.type) {
    case "approval-asked":
      // Format 1 had no other kind of question, and no digest by which a rerun could find one again.
      return { form: { kind: "approval", digest: "" }, ...stored };
    default:
      return stored;
  }
}
