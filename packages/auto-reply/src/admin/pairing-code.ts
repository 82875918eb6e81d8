import { randomInt } from "node:crypto";
import type { Store } from "@turnkeeper/core";
import { CODE_LETTERS, PAIRING_JOURNAL, PAIRING_MS, writeCode } from "@turnkeeper/core/internal";
import { digest } from "../digest.js";
import { recordOnce } from "../store/shared-journal.js";

/** Whoever sends the code to a bot on this store becomes its admin, and has their direct chat listed. */
export async function createPairingCode(
  store: Store,
): Promise<{ code: string; expiresAt: number }> {
  const code = writeCode(
    Array.from({ length: 8 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join(""),
  );
  const at = Date.now();
  const entry = {
    type: "pairing-opened",
    at,
    code: digest(code),
    expiresAt: at + PAIRING_MS,
  } as const;
  await recordOnce(store, { conversation: PAIRING_JOURNAL, key: `opened:${entry.code}`, entry });
  return { code, expiresAt: entry.expiresAt };
}
