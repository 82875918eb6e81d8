import { isPermanent } from "@turnkeeper/core/adapter";
import type { Api } from "./client.js";
import { ApiError } from "./failures.js";
import { type Identity, identitySchema } from "./payloads.js";

/** Asks Slack whose the bot token is. */
export const identify = (api: Api, signal?: AbortSignal): Promise<Identity> =>
  api.call("auth.test", {}, identitySchema, signal);

/** Asks Slack for a socket's address, and opens none. */
export const tryAppToken = (api: Api, signal?: AbortSignal): Promise<void> =>
  api.callAsApp("apps.connections.open", signal).catch((error: unknown) => {
    if (!isPermanent(error)) throw error;
    const remedy =
      "appToken must be an app-level token with the scope connections:write, and Socket Mode must be on.";
    throw new ApiError("permanent", `${error.message} ${remedy}`);
  });
