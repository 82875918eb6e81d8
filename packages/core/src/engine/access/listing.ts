// Joins what the config says of a chat with what admins have changed from the chat.

import type { Place } from "../../chat/address.js";
import type { ChatSettings } from "../../chat/settings.js";
import type { Channel } from "../../ports/channel.js";
import type { Runner } from "../../ports/runner.js";
import { type BotPolicy, type Policy, policyFor } from "../policy.js";
import type { AccessState } from "./journal.js";

interface Sources {
  channel: Pick<Channel, "admins" | "blocked" | "chats" | "settings">;
  runner: Pick<Runner, "profile">;
  access: AccessState;
}

export const peopleLists = ({
  channel,
  access,
}: Omit<Sources, "runner">): Pick<Policy, "admins" | "blocked"> => ({
  admins: [...channel.admins, ...access.admins],
  blocked: [...(channel.blocked ?? []), ...access.blocked],
});

/** The settings in force in a place, or nothing if the place is not listed. */
export function listedPolicy(bot: BotPolicy, place: Place, sources: Sources): Policy | undefined {
  const { channel, runner, access } = sources;
  const isAllowed = access.chats.has(place.chat);
  const settings: ChatSettings | undefined =
    channel.settings(place) ?? (isAllowed ? { id: place.chat } : undefined);
  if (!settings) return undefined;
  const profile = settings.profile ?? bot.profile;
  return policyFor(bot, place, settings, {
    ...peopleLists(sources),
    // A profile that the runner does not know is taken to have a workspace, which is the safer guess.
    hasWorkspace: profile !== undefined && runner.profile?.(profile)?.hasWorkspace !== false,
    inConfig:
      !isAllowed ||
      settings.id !== place.chat ||
      !!channel.chats?.some(({ id }) => id === place.chat),
    unconfirmedUpTo: access.unconfirmed && access.restore?.at,
    withdrawnUpTo: access.withdrawnUpTo,
  });
}
