import { warn } from "@turnkeeper/channel-kit";
import { CHAT_COMMANDS } from "@turnkeeper/core/adapter";
import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
} from "discord.js";
import type { z } from "zod";
import { commandsSchema, type Interaction } from "../api/payloads.js";
import { ignoredBody } from "../api/rest.js";
import { retryUnlessDenied } from "../api/retry.js";
import type { Context } from "../inbound/context.js";

/** Half of the three seconds in which an interaction must be acknowledged. */
const OWNER_CHECK_MS = 1500;

type Registered = z.infer<typeof commandsSchema>;

/** The application's slash commands may be the user's. Turnkeeper's are told by their descriptions. */
export interface Registry {
  /** Adds each of our commands whose name is free. */
  register(application: string): Promise<void>;
  owns(interaction: Interaction): Promise<boolean>;
}

export function createRegistry(context: Context): Registry {
  const { api, signal } = context;
  let registered: Registered = [];

  async function refresh(application: string, until: AbortSignal): Promise<void> {
    const request = `GET /applications/${application}/commands`;
    const all = await api.call(request, commandsSchema, { signal: until });
    registered = all.filter(({ type }) => type === ApplicationCommandType.ChatInput);
  }

  async function registerMissing(application: string): Promise<void> {
    await refresh(application, signal);
    for (const { name, description, argument } of CHAT_COMMANDS) {
      if (registered.some((command) => command.name === name)) continue;
      const option = { type: ApplicationCommandOptionType.String, name: argument, description };
      const body = {
        name,
        description,
        options: argument === undefined ? [] : [option],
        contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
        integration_types: [ApplicationIntegrationType.GuildInstall],
      };
      await api.call(`POST /applications/${application}/commands`, ignoredBody, { body, signal });
      // Registering replaces a command of the same name, which the user's code may have just added.
      await refresh(application, signal);
    }
  }

  function onFailure(error: unknown): void {
    const message = `Slash commands are not registered; typed ones work. ${api.describe(error)}`;
    warn(context, "commands-failed", message);
  }

  return {
    register: (application) =>
      retryUnlessDenied(() => registerMissing(application), {
        signal,
        onFailure,
        onDenied: onFailure,
      }),
    async owns({ application_id, data }: Interaction): Promise<boolean> {
      const ours = CHAT_COMMANDS.find(({ name }) => name === data.name);
      if (!ours) return false;
      // A command keeps its id when the user replaces it. If Discord is slow, the last list serves.
      await refresh(application_id, AbortSignal.timeout(OWNER_CHECK_MS)).catch(() => undefined);
      return registered.some(
        ({ id, description }) => id === data.id && description === ours.description,
      );
    },
  };
}
