// Some platforms keep `/` for themselves, so a notice must name a command as people type it there.

import type { BotPolicy } from "../policy.js";
import { CHAT_COMMANDS } from "../tables.js";

type Notices = BotPolicy["notices"];

const NAMES = CHAT_COMMANDS.map(({ name }) => name).join("|");
/** The slash of a command or of the `{command}` placeholder, and not one in a path or an address. */
const SLASH = new RegExp(`(?<=^|[\\s\`"(])/(?=(?:${NAMES}|\\{command\\})(?![\\w/-]))`, "g");

/** The notices, with `prefix` in place of the `/` of each command that they name. */
export function withCommandPrefix(notices: Notices, prefix: string | undefined): Notices {
  if (prefix === undefined) return notices;
  return Object.fromEntries(
    Object.entries(notices).map(([name, text]) => [name, text.replace(SLASH, () => prefix)]),
  ) as Notices;
}
