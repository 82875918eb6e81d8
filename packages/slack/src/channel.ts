import {
  type Access,
  BoundedMap,
  createAccess,
  createLifecycle,
  createQueues,
  identifyThenStart,
  type Listening,
  type Pace,
  paced,
  withAccess,
} from "@turnkeeper/channel-kit";
import { type Channel, type Place, parseOptions } from "@turnkeeper/core/adapter";
import { createApi } from "./api/client.js";
import { createDirectory } from "./api/directory.js";
import { identify, tryAppToken } from "./api/identify.js";
import { isPerson } from "./api/ids.js";
import type { Identity } from "./api/payloads.js";
import type { Context } from "./inbound/context.js";
import { download } from "./inbound/download.js";
import { reconcileBeforeTurn } from "./inbound/reconcile.js";
import { stayConnected } from "./inbound/socket.js";
import { optionsSchema, type SlackOptions, slackAccessSchema } from "./options.js";
import type { Outbound } from "./outbound/context.js";
import { render, type SlackPart } from "./outbound/render.js";
import { remove, send } from "./outbound/send.js";
import { createTyping } from "./outbound/typing.js";
import { MAX_FILE_BYTES } from "./outbound/upload.js";

/** Slack takes about one post a second in a channel, over all of its threads. */
const PACE: Pace = { posts: 60, perMs: 60_000, reserved: 20 };
/** An app may make about 50 edits a minute in the whole workspace. */
const EDIT_INTERVAL_MS = 3000;

/** A channel for a Slack app, over Socket Mode. Of several machines, one holds the socket. */
export function slack(options: SlackOptions): Channel & Access {
  const settings = parseOptions("slack", optionsSchema, options);
  const api = createApi(settings);
  const lifecycle = createLifecycle("Slack", api.describe);
  const access = createAccess(settings, lifecycle, slackAccessSchema);
  const directory = createDirectory(api);
  const outbound: Outbound = { api, directory, access, lifecycle, edits: createQueues() };
  let context: Context | undefined;

  function listen(listening: Listening): Promise<void> {
    const { signal } = listening;
    async function checkTokens(): Promise<Identity> {
      const me = await identify(api, signal);
      await tryAppToken(api, signal);
      return me;
    }
    return identifyThenStart(listening, checkTokens, async (me) => {
      const inbox = await listening.connect({ id: me.user_id, handle: me.user });
      const state = { queues: createQueues(), reconciled: new BoundedMap<true>() };
      const connected = {
        ...listening,
        ...outbound,
        ...state,
        inbox,
        me,
        threads: settings.threads,
      };
      context = connected;
      listening.background(
        inbox.lead((term) => stayConnected({ ...connected, signal: term }), signal),
      );
    });
  }

  const channel: Omit<Channel<SlackPart>, "admins"> = {
    platform: "slack",
    idempotent: true,
    commandHint:
      "Slack keeps / for itself, so type `!help` for `/help`. In a channel, mention me first.",
    commandPrefix: "!",
    maxFileBytes: MAX_FILE_BYTES,
    editIntervalMs: () => EDIT_INTERVAL_MS,
    redact: api.redact,
    settings: access.settings,
    isDirect: async (chat) => isPerson(chat),
    listen: lifecycle.listen(listen),
    stop: lifecycle.stop,
    async reconcile(place: Place, signal: AbortSignal): Promise<void> {
      if (context) await reconcileBeforeTurn({ ...context, signal }, place);
    },
    render,
    send: paced<SlackPart>(
      (delivery) => send(outbound, delivery),
      () => PACE,
    ),
    remove: (place, id, signal) => remove(outbound, place, id, signal),
    typing: createTyping(outbound),
    download: (attachment, maxBytes, signal) => download(api, attachment, maxBytes, signal),
  };
  return withAccess(access, channel);
}
