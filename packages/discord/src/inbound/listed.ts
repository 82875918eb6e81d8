import type { ChannelRef } from "../api/directory.js";
import { unlessDenied } from "../api/failures.js";
import type { Context } from "./context.js";

/** Whether a channel is listed, by the category that it is in now. */
export async function isListed(
  { access, directory, inbox, signal }: Context,
  { guild, place }: ChannelRef,
): Promise<boolean> {
  if (guild && !access.isFunction() && !access.lists.configured(place)) {
    const found = await unlessDenied(directory.channel(place.chat, signal));
    if (found) await access.saveAncestors(found.id, directory.ancestors(found, guild));
  }
  // The operator may have confirmed a restore since the inbox last read its list.
  if (!access.settings(place)) await inbox.awaitsConfirmation?.(place);
  return access.settings(place) !== undefined;
}
