import {
  deliveryKey,
  type Lifecycle,
  readNote,
  type SendFailure,
  shorten,
} from "@turnkeeper/channel-kit";
import type { Button, Channel, Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import { ButtonStyle, RESTJSONErrorCodes as Codes, ComponentType, MessageFlags } from "discord.js";
import type { DiscordAccess } from "../access.js";
import type { Directory } from "../api/directory.js";
import { ApiError, hasCode } from "../api/failures.js";
import { pagesAfter } from "../api/history.js";
import { idSchema } from "../api/payloads.js";
import { type Api, ignoredBody } from "../api/rest.js";
import { isSnowflake } from "../api/snowflake.js";
import { privateThreadKey } from "../notes.js";
import { createForumPost, ownForumPosts, refuseInForum } from "./forum.js";
import { PING_NOBODY, type Ping, pingOf } from "./ping.js";
import { plainText } from "./plain.js";
import { createSentLog } from "./sent-log.js";

/** Discord promises to know a nonce for "a few minutes". */
const NONCE_SAFE_MS = 60_000;
const LONGEST_NONCE = 25;
const BUTTONS_PER_ROW = 5;
const LONGEST_LABEL = 80;

/** The largest file that every chat takes. A boosted server takes more. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

const nonceOf = (delivery: Delivery): string => deliveryKey(delivery).slice(0, LONGEST_NONCE);

function rowsOf(buttons: readonly Button[]): object[] {
  return Array.from({ length: Math.ceil(buttons.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons
      .slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW)
      .map(({ label, value }) => ({
        type: ComponentType.Button,
        style: ButtonStyle.Secondary,
        label: shorten(label, LONGEST_LABEL),
        custom_id: value,
      })),
  }));
}

function bodyOf(delivery: Delivery, linkPreviews: boolean, ping: Ping | undefined): object {
  const { part, plain, buttons = [], file, silent, replace } = delivery;
  return {
    content: plain ? plainText(part.text) : part.text,
    ...(file && { attachments: [{ id: "0", filename: file.name }] }),
    // In an edit, an empty list removes the old buttons.
    components: rowsOf(buttons),
    allowed_mentions: ping?.allowed ?? PING_NOBODY,
    flags:
      (linkPreviews ? 0 : MessageFlags.SuppressEmbeds) |
      (silent && replace === undefined ? MessageFlags.SuppressNotifications : 0),
  };
}

interface Dependencies {
  api: Api;
  directory: Directory;
  access: DiscordAccess;
  lifecycle: Lifecycle;
}

export function createSender({
  api,
  directory,
  access,
  lifecycle,
}: Dependencies): Required<Pick<Channel, "send" | "remove">> {
  const sentLog = createSentLog(api, lifecycle);

  /** An error that is not Discord's is the store's, and came before anything was posted. */
  const failureOf = (error: unknown): SendFailure =>
    error instanceof ApiError ? error.failure : { outcome: "later", reason: api.describe(error) };

  /** A lookup posts nothing, so losing its answer leaves no doubt about the post. */
  const lookUp = <T>(request: Promise<T>): Promise<T> =>
    request.catch((error: unknown) => {
      const { outcome, reason } = failureOf(error);
      throw outcome === "unknown" ? new ApiError({ outcome: "later", reason }) : error;
    });

  async function createMessage(channel: string, body: object, delivery: Delivery): Promise<string> {
    const { replyTo, file, signal } = delivery;
    const isReply = replyTo !== undefined && isSnowflake(replyTo);
    const reference = { message_id: replyTo, fail_if_not_exists: false };
    const unique = { ...body, nonce: nonceOf(delivery), enforce_nonce: true };
    try {
      const { id } = await api.call(`POST /channels/${channel}/messages`, idSchema, {
        body: isReply ? { ...unique, message_reference: reference } : unique,
        files: file && [file],
        signal,
      });
      return id;
    } catch (error) {
      const mayNotReply = hasCode(error, Codes.CannotReplyWithoutPermissionToReadMessageHistory);
      if (!isReply || !mayNotReply) throw error;
      return createMessage(channel, body, { ...delivery, replyTo: undefined });
    }
  }

  /** Posts a part, unless an earlier attempt did. */
  async function postOnce(
    { id: channel, isForum }: { id: string; isForum: boolean },
    body: object,
    delivery: Delivery,
  ): Promise<string> {
    const { firstTriedAt, signal } = delivery;
    const nonce = nonceOf(delivery);
    const candidates = (after: string, bot: string): ReturnType<typeof pagesAfter> =>
      isForum
        ? ownForumPosts(api, { forum: channel, after, bot }, signal)
        : pagesAfter(api, channel, after, signal);
    // Discord takes no nonce for a forum's post, so every retry there has to look first.
    const mustLook =
      firstTriedAt !== undefined && (isForum || Date.now() - firstTriedAt > NONCE_SAFE_MS);
    let id = mustLook
      ? await lookUp(sentLog.find({ channel, nonce, delivery, firstTriedAt, candidates }))
      : undefined;
    id ??= isForum
      ? await createForumPost(api, channel, body, delivery)
      : await createMessage(channel, body, delivery);
    await sentLog.add(channel, nonce, id).catch((error: unknown) => {
      const message = `A Discord post was sent but not noted: ${api.describe(error)}`;
      lifecycle.report({ level: "warn", event: "discord-note-failed", message });
    });
    return id;
  }

  async function deliver(given: Delivery): Promise<string> {
    const { place, part, replace, follows, signal } = given;
    const channel = await lookUp(directory.resolve(place, signal));
    const ping = await lookUp(pingOf(api, directory, channel.id, given));
    const delivery = ping ? { ...given, part: { text: `${ping.line}\n${part.text}` } } : given;
    const body = bodyOf(delivery, access.settings(place)?.linkPreviews === true, ping);
    if (replace !== undefined) {
      const request = `PATCH /channels/${channel.id}/messages/${encodeURIComponent(replace)}`;
      return (await api.call(request, idSchema, { body, signal })).id;
    }
    if (channel.isForum) refuseInForum(delivery);
    const [forumPost] = (channel.isForum && follows?.split("/")) || [];
    if (forumPost === undefined) return postOnce(channel, body, delivery);
    // A later part goes into the post that the first part started, and its id names that post too.
    return `${forumPost}/${await postOnce({ id: forumPost, isForum: false }, body, delivery)}`;
  }

  /** A reply for a deleted thread is posted in the thread's channel, so that must be a fit place. */
  async function mayPostInParent({ chat, thread }: Place): Promise<boolean> {
    if (thread === undefined || !access.settings({ chat })) return false;
    return (await readNote(lifecycle.inbox()?.notes, privateThreadKey(thread))) === undefined;
  }

  async function send(delivery: Delivery): Promise<SendOutcome> {
    try {
      return { outcome: "sent", id: await deliver(delivery) };
    } catch (error) {
      if (hasCode(error, Codes.UnknownChannel) && (await mayPostInParent(delivery.place))) {
        return { outcome: "refused", reason: "The thread no longer exists.", threadGone: true };
      }
      throw error;
    }
  }

  async function remove(place: Place, id: string, signal?: AbortSignal): Promise<SendOutcome> {
    const channel = await lookUp(directory.resolve(place, signal));
    const request = `DELETE /channels/${channel.id}/messages/${encodeURIComponent(id)}`;
    await api.call(request, ignoredBody, { signal }).catch((error: unknown) => {
      if (!hasCode(error, Codes.UnknownMessage, Codes.UnknownChannel)) throw error;
    });
    return { outcome: "sent", id };
  }

  return {
    send: (delivery) => send(delivery).catch(failureOf),
    remove: (place, id, signal) => remove(place, id, signal).catch(failureOf),
  };
}
