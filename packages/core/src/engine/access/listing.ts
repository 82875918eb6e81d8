// Joins what the config says of a chat with what admins have changed from the chat.

import type { Place } from "../../chat/address.js";
import type { ChatSettings } from "../../chat/settings.js";
import type { Channel } from "../../ports/channel.js";
import type { Runner } from "../../ports/runner.js";
import { type BotPolicy, type Policy, policyFor } from "../policy.js";
import { placeId } from "../projects/entries.js";
import type { AccessState } from "./journal.js";
import { withCommandPrefix } from "./prefix.js";

interface Sources {
  channel: Pick<Channel, "admins" | "blocked" | "chats" | "settings" | "commandPrefix">;
  runnerOf(agent: string | undefined): Pick<Runner, "profile" | "unconfined">;
  access: AccessState;
}

export const peopleLists = ({
  channel,
  access,
}: Omit<Sources, "runnerOf">): Pick<Policy, "admins" | "blocked"> => ({
  admins: [...channel.admins, ...access.admins],
  blocked: [...(channel.blocked ?? []), ...access.blocked],
});

/** The settings in force in a place, or nothing if the place is not listed. */
export function listedPolicy(bot: BotPolicy, place: Place, sources: Sources): Policy | undefined {
  const { channel, runnerOf, access } = sources;
  const isAllowed = access.chats.has(place.chat);
  const settings: ChatSettings | undefined =
    channel.settings(place) ?? (isAllowed ? { id: place.chat } : undefined);
  if (!settings) return undefined;
  const runner = runnerOf(settings.agent ?? bot.agent);
  const chosen = access.projects.get(placeId(place));
  // A choice lapses when the operator removes its profile.
  const profile = (chosen && runner.profile?.(chosen) ? chosen : settings.profile) ?? bot.profile;
  return policyFor(
    { ...bot, notices: withCommandPrefix(bot.notices, channel.commandPrefix) },
    place,
    { ...settings, profile },
    {
      commandPrefix: channel.commandPrefix ?? "/",
      ...peopleLists(sources),
      // A profile that the runner does not know is taken to have a workspace, which is the safer guess.
      hasWorkspace:
        runner.unconfined === true ||
        (profile !== undefined && runner.profile?.(profile)?.hasWorkspace !== false),
      inConfig:
        !isAllowed ||
        settings.id !== place.chat ||
        !!channel.chats?.some(({ id }) => id === place.chat),
      unconfirmedUpTo: access.unconfirmed && access.restore?.at,
      withdrawnUpTo: access.withdrawnUpTo,
    },
  );
}
