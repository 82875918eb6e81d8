import type { Address } from "@turnkeeper/core";
import type { Situation } from "@turnkeeper/core/internal";
import type { Journal } from "./journal.js";
import type { BotScope } from "./scope.js";

/** A conversation while this process holds it. */
export interface Held {
  scope: BotScope;
  conversation: string;
  address: Address;
  journal: Journal;
  situation(): Situation;
}
