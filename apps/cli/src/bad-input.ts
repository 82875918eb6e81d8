/** A fault in what the caller gave, which trying again cannot mend. Its message has the remedy. */
export class BadInput extends Error {}
