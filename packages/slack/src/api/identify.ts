import { isPermanent } from "@turnkeeper/core/adapter";
import type { Api } from "./client.js";
import { ApiError, isBadToken } from "./failures.js";
import { type Identity, identitySchema } from "./payloads.js";

/** Asks Slack whose the bot token is. Here a bad token is a permanent fault, so the start fails. */
export const identify = (api: Api, signal?: AbortSignal): Promise<Identity> =>
  api.call("auth.test", {}, identitySchema, signal).catch((error: unknown) => {
    throw isBadToken(error) ? new ApiError("permanent", error.message) : error;
  });

/** Asks Slack for a socket's address, and opens none. */
export const tryAppToken = (api: Api, signal?: AbortSignal): Promise<void> =>
  api.callAsApp("apps.connections.open", signal).catch((error: unknown) => {
    if (!isBadToken(error) && !isPermanent(error)) throw error;
    const remedy =
      "appToken must be an app-level token with the scope connections:write, and Socket Mode must be on.";
    throw new ApiError("permanent", `${error.message} ${remedy}`);
  });
