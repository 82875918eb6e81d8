// The name under which a store's index files the entries that refer to a message or an entry.

/** A message's id on its platform, or an entry's `seq`. */
export type Referent = string | number;

/** Ids that differ only past this length share a reference, which costs no more than a read. */
const LONGEST_REFERENCE = 200;

/** A reference begins with a sign, so that no search for a word finds it. */
export const referenceTo = (referent: Referent): string =>
  `#${encodeURIComponent(JSON.stringify(referent))}`.slice(0, LONGEST_REFERENCE);
