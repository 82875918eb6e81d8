import { createHash } from "node:crypto";
import type {
  Button,
  Channel,
  Delivery,
  Place,
  Reporter,
  SendOutcome,
} from "@turnkeeper/core/adapter";
import { ButtonStyle, RESTJSONErrorCodes as Codes, ComponentType, MessageFlags } from "discord.js";
import { type Api, ignoredBody } from "./api.js";
import { ApiError, type Failure, hasCode } from "./failures.js";
import { idSchema } from "./payloads.js";
import { plainText } from "./plain.js";
import type { Posted } from "./posted.js";
import type { Directory } from "./rooms.js";
import { shorten } from "./shorten.js";
import { isSnowflake } from "./snowflake.js";

/** Discord promises to know a nonce for "a few minutes". */
const NONCE_SAFE_MS = 60_000;
const BUTTONS_PER_ROW = 5;
const LONGEST_LABEL = 80;

/** What every chat takes. A boosted server takes more. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

export const PING_NOBODY = { parse: [], replied_user: false };

const nonceOf = ({ place, key }: Delivery): string =>
  createHash("sha256")
    .update(JSON.stringify([place.chat, place.thread, key]))
    .digest("base64url")
    .slice(0, 25);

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

function bodyOf(delivery: Delivery, linkPreviews: boolean): object {
  const { part, plain, buttons = [], file, silent, replace } = delivery;
  return {
    content: plain ? plainText(part.text) : part.text,
    ...(file && { attachments: [{ id: "0", filename: file.name }] }),
    components: rowsOf(buttons),
    allowed_mentions: PING_NOBODY,
    flags:
      (linkPreviews ? 0 : MessageFlags.SuppressEmbeds) |
      (silent && replace === undefined ? MessageFlags.SuppressNotifications : 0),
  };
}

export function createSender(
  api: Api,
  directory: Directory,
  posted: Posted,
  settings: Channel["settings"],
  report: Reporter,
): Required<Pick<Channel, "send" | "remove">> {
  const failureOf = (error: unknown): Failure =>
    error instanceof ApiError ? error.failure : { outcome: "later", reason: api.describe(error) };

  /** A lookup posts nothing, so losing its answer leaves no doubt. */
  const lookup = <T>(request: Promise<T>): Promise<T> =>
    request.catch((error: unknown) => {
      const { outcome, reason } = failureOf(error);
      throw outcome === "unknown" ? new ApiError({ outcome: "later", reason }) : error;
    });

  async function post(
    channel: string,
    body: object,
    { replyTo, file, signal }: Pick<Delivery, "replyTo" | "file" | "signal">,
  ): Promise<string> {
    const isReply = replyTo !== undefined && isSnowflake(replyTo);
    const reference = { message_id: replyTo, fail_if_not_exists: false };
    try {
      const { id } = await api.call(`POST /channels/${channel}/messages`, idSchema, {
        body: isReply ? { ...body, message_reference: reference } : body,
        files: file && [file],
        signal,
      });
      return id;
    } catch (error) {
      const mayNotReply = hasCode(error, Codes.CannotReplyWithoutPermissionToReadMessageHistory);
      if (isReply && mayNotReply) return post(channel, body, { file, signal });
      throw error;
    }
  }

  async function deliver(delivery: Delivery): Promise<string> {
    const { place, part, file, replace, replyTo, firstTriedAt, signal } = delivery;
    const body = bodyOf(delivery, settings(place)?.linkPreviews === true);
    const channel = await lookup(directory.channelId(place, signal));
    if (replace !== undefined) {
      const request = `PATCH /channels/${channel}/messages/${encodeURIComponent(replace)}`;
      return (await api.call(request, idSchema, { body, signal })).id;
    }

    const nonce = nonceOf(delivery);
    const earlier =
      firstTriedAt !== undefined && Date.now() - firstTriedAt > NONCE_SAFE_MS
        ? await lookup(
            posted.find({
              channel,
              nonce,
              text: part.text,
              fileBytes: file?.data.length,
              replyTo,
              firstTriedAt,
              signal,
            }),
          )
        : undefined;
    const id = earlier ?? (await post(channel, { ...body, nonce, enforce_nonce: true }, delivery));
    await posted.claim(channel, nonce, id).catch((error: unknown) => {
      const message = `A Discord post was sent but not noted: ${api.describe(error)}`;
      report({ level: "warn", event: "discord-note-failed", message });
    });
    return id;
  }

  async function remove(place: Place, id: string, signal?: AbortSignal): Promise<string> {
    const channel = await lookup(directory.channelId(place, signal));
    const request = `DELETE /channels/${channel}/messages/${encodeURIComponent(id)}`;
    await api.call(request, ignoredBody, { signal }).catch((error: unknown) => {
      if (!hasCode(error, Codes.UnknownMessage, Codes.UnknownChannel)) throw error;
    });
    return id;
  }

  const outcomeOf = (attempt: Promise<string>): Promise<SendOutcome> =>
    attempt.then((id) => ({ outcome: "sent", id }), failureOf);

  return {
    send: (delivery) => outcomeOf(deliver(delivery)),
    remove: (place, id, signal) => outcomeOf(remove(place, id, signal)),
  };
}
