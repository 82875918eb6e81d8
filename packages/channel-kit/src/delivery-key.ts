import { createHash } from "node:crypto";
import type { Delivery } from "@turnkeeper/core/adapter";

/** Names a part in 43 URL-safe characters. It is the same for every attempt, and unique in the bot. */
export const deliveryKey = ({ place, key }: Pick<Delivery, "place" | "key">): string =>
  createHash("sha256")
    .update(JSON.stringify([place.chat, place.thread, key]))
    .digest("base64url");
