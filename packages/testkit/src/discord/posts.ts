import * as z from "zod";
import type { ChatStandIn } from "../chat.js";
import type { Gateway } from "./gateway.js";
import { channelPayload, messagePayload } from "./payloads.js";
import {
  type Answer,
  type Call,
  invalidForm,
  knownMessage,
  missingPermissions,
  parseForm,
  Refusal,
  type Routes,
  visibleRoom,
} from "./router.js";
import { startThread, threadSchema } from "./threads.js";
import type { DiscordStandInOptions } from "./types.js";
import {
  addMessage,
  findMessage,
  type Message,
  may,
  mentionsIn,
  type Room,
  removeMessage,
  timeOf,
  type World,
} from "./world.js";

const NONCE_LIFE_MS = 3 * 60_000;
const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const SUPPRESS_EMBEDS = 1 << 2;

const buttonSchema = z.object({
  type: z.literal(2),
  style: z.number().min(1).max(4),
  label: z.string().min(1).max(80),
  custom_id: z.string().min(1).max(100),
});

export const postSchema = z.object({
  content: z.string().max(2000, "Must be 2000 or fewer in length.").trim().nullish(),
  nonce: z.union([z.string().max(25), z.int()]).optional(),
  enforce_nonce: z.boolean().optional(),
  flags: z.number().nullish(),
  allowed_mentions: z
    .object({
      parse: z.array(z.enum(["users", "roles", "everyone"])).default([]),
      users: z.array(z.string()).default([]),
      roles: z.array(z.string()).default([]),
      replied_user: z.boolean().default(false),
    })
    .nullish(),
  message_reference: z
    .object({ message_id: z.string().regex(/^\d+$/), fail_if_not_exists: z.boolean().optional() })
    .optional(),
  attachments: z
    .array(z.object({ id: z.coerce.string(), filename: z.string().min(1).max(1024).optional() }))
    .nullish(),
  components: z
    .array(z.object({ type: z.literal(1), components: z.array(buttonSchema).min(1).max(5) }))
    .max(5)
    .nullish(),
});
export type PostForm = z.output<typeof postSchema>;

/** The first message of a forum's post takes no nonce, and cannot be a reply. */
const forumPostSchema = threadSchema.extend({
  message: postSchema.omit({ nonce: true, enforce_nonce: true, message_reference: true }),
});

export function requireContent({ content, components }: PostForm): void {
  if (!content && !components?.length)
    throw new Refusal(400, 50006, "Cannot send an empty message");
}

export function applyEdit(message: Message, form: PostForm): void {
  const content = form.content === undefined ? message.content : (form.content ?? "");
  const rows = form.components === undefined ? message.rows : (form.components ?? []);
  if (!content && rows.length + message.files.length === 0)
    throw new Refusal(400, 50006, "Cannot send an empty message");
  if (content !== message.content) message.earlier.push(message.content);
  Object.assign(message, {
    content,
    rows,
    // An edit can change no other flag.
    flags: (message.flags & ~SUPPRESS_EMBEDS) | ((form.flags ?? message.flags) & SUPPRESS_EMBEDS),
    editedAt: Date.now(),
  });
}

function whoIsPinged({ content, allowed_mentions: allowed }: PostForm, target?: Message): string[] {
  const { users, roles, all } = mentionsIn(content ?? "");
  const passes = (kind: "users" | "roles", id: string): boolean =>
    !allowed || allowed.parse.includes(kind) || allowed[kind].includes(id);
  return [
    ...users.filter((id) => passes("users", id)),
    ...roles.filter((id) => passes("roles", id)),
    ...(all && (!allowed || allowed.parse.includes("everyone")) ? ["everyone"] : []),
    ...(target && (!allowed || allowed.replied_user) ? [target.author.id] : []),
  ];
}

const rateLimited = (seconds: number): Answer => ({
  status: 429,
  body: { message: "You are being rate limited.", retry_after: seconds, global: false },
  headers: { "retry-after": String(Math.ceil(seconds)), "x-ratelimit-scope": "user" },
});

export interface Posting {
  routes: Routes;
  nonces: Map<string, Message>;
  saboteur: Parameters<ChatStandIn["sabotage"]>[0];
}

export function createPosting(
  world: World,
  gateway: Gateway,
  limit: DiscordStandInOptions["postLimit"],
): Posting {
  const buckets = new Map<Room, { left: number; resetAt: number }>();

  function writableRoom(id: string | undefined): Room {
    const room = visibleRoom(world, id);
    if (may(room, "send") && (!room.parent || may(room, "sendInThreads"))) return room;
    throw room.recipient
      ? new Refusal(403, 50007, "Cannot send messages to this user")
      : missingPermissions();
  }

  async function attempt(room: Room, form: PostForm, act: () => Answer): Promise<Answer> {
    const fault = await posting.saboteur?.({ place: room.place, text: form.content ?? "" });
    if (fault?.type === "server-error") throw new Refusal(500, 0, "500: Internal Server Error");
    if (fault?.type === "forbidden") throw missingPermissions();
    if (fault?.type === "rate-limit") return rateLimited(fault.seconds);
    if (fault?.type === "lost-request") return "cut";
    const answer = act();
    return fault ? "cut" : answer;
  }

  function withinLimit(room: Room, act: () => unknown): Answer {
    if (!limit) return { body: act() };
    const now = Date.now();
    let bucket = buckets.get(room);
    if (!bucket || bucket.resetAt <= now) {
      bucket = { left: limit.posts, resetAt: now + limit.seconds * 1000 };
      buckets.set(room, bucket);
    }
    const seconds = (bucket.resetAt - now) / 1000;
    if (bucket.left === 0) return rateLimited(seconds);
    bucket.left -= 1;
    const headers = {
      "x-ratelimit-limit": String(limit.posts),
      "x-ratelimit-remaining": String(bucket.left),
      "x-ratelimit-reset-after": String(seconds),
    };
    return { body: act(), headers };
  }

  function filesOf(
    room: Room,
    { attachments }: PostForm,
    uploads: Call["uploads"],
  ): Message["files"] {
    if (attachments?.some(({ id }) => !uploads.has(id))) {
      throw invalidForm("attachments", "ATTACHMENT_NOT_FOUND", "Attachment data not found");
    }
    return [...uploads].map(([index, upload]) => {
      if (!may(room, "files")) throw missingPermissions();
      if (upload.data.length > MAX_FILE_BYTES)
        throw new Refusal(413, 40005, "Request entity too large");
      const name = attachments?.find(({ id }) => id === index)?.filename ?? upload.name;
      return { ...upload, name, id: world.nextId() };
    });
  }

  function create(room: Room, form: PostForm, files: Message["files"]): Message {
    const first = form.enforce_nonce ? posting.nonces.get(String(form.nonce)) : undefined;
    if (first && Date.now() - timeOf(first.id) < NONCE_LIFE_MS) return first;
    const reference = form.message_reference;
    if (reference && !may(room, "history")) {
      throw new Refusal(400, 160002, "Cannot reply without permission to read message history");
    }
    const target = reference && findMessage(room, reference.message_id);
    if (reference && !target && reference.fail_if_not_exists !== false) {
      throw invalidForm("message_reference", "REPLIES_UNKNOWN_MESSAGE", "Unknown message");
    }
    const message = addMessage(world, room, {
      author: world.bot,
      content: form.content ?? "",
      replyTo: target?.id,
      files,
      rows: form.components ?? [],
      flags: form.flags ?? 0,
      pinged: whoIsPinged(form, target),
    });
    if (form.nonce !== undefined) posting.nonces.set(String(form.nonce), message);
    gateway.announce(message);
    return message;
  }

  const posting: Posting = {
    nonces: new Map(),
    saboteur: undefined,
    routes: {
      "POST /channels/*/messages": ({ params, body, uploads }) => {
        const room = writableRoom(params[0]);
        if (room.isForum)
          throw new Refusal(400, 50008, "Cannot send messages in a non-text channel");
        const form = parseForm(postSchema, body);
        const files = filesOf(room, form, uploads);
        if (files.length === 0) requireContent(form);
        return attempt(room, form, () =>
          withinLimit(room, () => ({
            ...messagePayload(world, create(room, form, files)),
            nonce: form.nonce,
          })),
        );
      },
      "POST /channels/*/threads": ({ params, body, uploads }) => {
        const forum = writableRoom(params[0]);
        if (!forum.isForum)
          throw new Refusal(400, 50024, "The stand-in takes this only in a forum");
        const { name, message: form } = parseForm(forumPostSchema, body);
        const files = filesOf(forum, form, uploads);
        if (files.length === 0) requireContent(form);
        return attempt(forum, form, () => {
          const post = startThread(world, gateway, { parent: forum, name, owner: world.bot });
          const message = messagePayload(world, create(post, form, files));
          return { status: 201, body: { ...channelPayload(world, post), message } };
        });
      },
      "PATCH /channels/*/messages/*": ({ params, body }) => {
        const room = visibleRoom(world, params[0]);
        const form = parseForm(postSchema, body);
        const message = knownMessage(room, params[1]);
        if (message.author !== world.bot) {
          throw new Refusal(403, 50005, "Cannot edit a message authored by another user");
        }
        if (room.archivedAt !== undefined) throw new Refusal(400, 50083, "Thread is archived");
        return attempt(room, form, () => {
          applyEdit(message, form);
          gateway.announce(message, "MESSAGE_UPDATE");
          return { body: messagePayload(world, message) };
        });
      },
      "DELETE /channels/*/messages/*": ({ params }) => {
        const room = visibleRoom(world, params[0]);
        const message = knownMessage(room, params[1]);
        if (message.author !== world.bot) throw missingPermissions();
        removeMessage(message);
        gateway.announceDeletion(room, { id: message.id });
        return {};
      },
      "POST /channels/*/typing": ({ params }) => {
        writableRoom(params[0]).typings += 1;
        return {};
      },
    },
  };
  return posting;
}
