import type { Api } from "../api/client.js";
import { hasCode, unlessRefused } from "../api/failures.js";
import { historyPages, type Location } from "../api/history.js";
import { tsAt } from "../api/ids.js";
import type { Message } from "../api/payloads.js";

/** How far this machine's clock may run ahead of Slack's. */
const CLOCK_MARGIN_MS = 300_000;

interface Search {
  since: number;
  matches(message: Message): boolean;
  signal: AbortSignal | undefined;
}

async function search(api: Api, where: Location, what: Search): Promise<string | undefined> {
  const oldest = tsAt(what.since - CLOCK_MARGIN_MS);
  try {
    for await (const page of historyPages(api, { ...where, oldest }, what.signal)) {
      const found = page.find(what.matches);
      if (found) return found.ts;
    }
    return undefined;
  } catch (error) {
    if (where.thread === undefined || !hasCode(error, "thread_not_found")) throw error;
    // A post for a thread whose root was deleted lands at the channel's top level.
    return search(api, { channel: where.channel }, what);
  }
}

/** The `ts` of a post that the bot may have made, if history shows it. */
export const findPost = (api: Api, where: Location, what: Search): Promise<string | undefined> =>
  unlessRefused(search(api, where, what));
