// Puts into words the parts of a message that are neither text nor a file.

import type { Attachment } from "@turnkeeper/core/adapter";

type Maybe = string | number | false | undefined;

export const join = (separator: string, ...parts: Maybe[]): string =>
  parts.filter(Boolean).join(separator);
export const note = (...parts: Maybe[]): string =>
  parts.some(Boolean) ? `(${join(", ", ...parts)})` : "";
export const count = (amount: number | undefined, thing: string): Maybe =>
  amount !== undefined && `${amount} ${thing}${amount === 1 ? "" : "s"}`;
export const other = (name: string, text: string): Attachment => ({
  kind: "other",
  name,
  ...(text !== "" && { text }),
});

export function price(amount: number | undefined, currency: string | undefined): Maybe {
  if (amount === undefined || !currency?.match(/^[A-Z]{3}$/)) return undefined;
  if (currency === "XTR") return count(amount, "Star");
  if (currency === "TON") return `${amount / 1e9} TON`;
  // The amount is in the currency's smallest unit.
  const format = new Intl.NumberFormat("en", { style: "currency", currency });
  const digits = format.resolvedOptions().maximumFractionDigits ?? 2;
  return `${(amount / 10 ** digits).toFixed(digits)} ${currency}`;
}
