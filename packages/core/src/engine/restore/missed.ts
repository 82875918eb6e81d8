import { SECOND } from "../../time.js";
import type { Restore } from "./rights.js";

/** A platform may round a message's time down to a whole second. */
const ROUNDING = SECOND;

/** Whether a message is from before the bot's start from a backup, and so may have been answered. */
export const wasMissed = ({ sentAt }: { sentAt: number }, restore: Restore | undefined): boolean =>
  restore !== undefined && sentAt + ROUNDING <= restore.at;
