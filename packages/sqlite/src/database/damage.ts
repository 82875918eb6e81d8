import { Fault, isPermanent } from "@turnkeeper/core/adapter";

export const DAMAGE_REMEDY =
  "Stop the bot, and restore turnkeeper.db from a backup, or run `turnkeeper doctor --salvage` to keep every conversation that can still be read.";

export const damaged = (what: string): Fault =>
  new Fault("permanent", `${what} is damaged. ${DAMAGE_REMEDY}`);

/** Returns the result of `read`, or nothing if `read` meets damage. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isPermanent(error)) return undefined;
    throw error;
  }
}
