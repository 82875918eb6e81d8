import type { ImportedLine } from "@turnkeeper/auto-reply";

export interface ImportOptions {
  /** The zone of a time that names none. */
  timeZone: string;
  /** The conversation's platform, and the id of its bot. */
  platform: string;
  bot: string;
  sentOnly?: boolean | undefined;
  /** Which chat of an OpenClaw database. */
  session?: string | undefined;
}

/** Takes a file's content while the file is read, so that no reader has to hold all of it. */
export interface Sink {
  take(lines: readonly ImportedLine[]): void | Promise<void>;
  /** If this is set, a transcript file is read only as far as its first message. */
  firstOnly?: boolean;
  /** Counts a row that could not be read, or only in part. */
  fault(): void;
  /** Tells how much of the file has been read, from 0 to 1. */
  progress(fraction: number): void;
}
