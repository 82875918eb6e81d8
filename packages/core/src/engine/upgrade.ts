// The only code that knows of earlier journal formats. What it gives is checked like a new entry.

type Stored = Record<string, unknown>;

/** Gives an entry of format 1 or 2 the shape that is written today. */
export function upgrade(stored: Stored): Stored {
  switch (stored.type) {
    case "approval-asked":
      // Format 1 had no other kind of question, and no digest by which a rerun could find one again.
      // Nor did formats 1 and 2 edit a settled question, and an upgrade must not edit all old ones.
      return { form: { kind: "approval", digest: "" }, ...stored, keepsPost: true };
    case "deleted": {
      // Format 2 did not say how a message had been shown, and had 0 for one that it did not find.
      const seqs = Array.isArray(stored.seqs) ? stored.seqs : [];
      const found = seqs.filter((seq) => seq !== 0);
      const shown = { heard: found, said: found };
      const unsearched = found.length < seqs.length || undefined;
      return { ...stored, seqs: found, shown, files: stored.ids, unsearched };
    }
    case "erased":
      // An unfinished job of format 2 would also erase by display name, and so take namesakes' words.
      return { ...stored, names: undefined };
    case "erasure-ended":
      return { ...stored, endedSessions: stored.retryAt === undefined || undefined };
    default:
      return stored;
  }
}
