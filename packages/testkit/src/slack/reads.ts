import type { Args, Method } from "./server.js";
import {
  filePayload,
  type Json,
  joinedRoom,
  type Message,
  messageIn,
  messagePayload,
  Refusal,
  repliesTo,
  roomOf,
  type World,
} from "./world.js";

export function readMethods(world: World): Record<string, Method> {
  const scopeFor =
    (what: string) =>
    ({ channel = "" }: Args): string =>
      `${channel.startsWith("D") ? "im" : "channels"}:${what}`;

  function isInRange(
    { ts }: Message,
    { oldest = "0", latest = "Infinity", inclusive }: Args,
  ): boolean {
    if (ts === oldest || ts === latest) return inclusive === "true";
    return Number(ts) > Number(oldest) && Number(ts) < Number(latest);
  }

  /** A cursor is the `ts` of the next page's first message. */
  function page(
    all: readonly Message[],
    { cursor, limit = "100", include_all_metadata }: Args,
  ): Json {
    const from = cursor ? all.findIndex(({ ts }) => ts === cursor) : 0;
    if (from < 0) throw new Refusal("invalid_cursor");
    const to = from + Math.min(Number(limit), 999);
    const messages = all.slice(from, to).map((message) => ({
      ...messagePayload(world, message),
      ...(include_all_metadata === "true" && { metadata: message.metadata }),
    }));
    return {
      messages,
      has_more: to < all.length,
      response_metadata: { next_cursor: all[to]?.ts ?? "" },
    };
  }

  return {
    "auth.test": {
      run: () => ({ user: world.bot.handle, user_id: world.bot.id, bot_id: "B0BOT00000" }),
    },
    "users.info": {
      scope: "users:read",
      run({ user: id = "" }): Json {
        const name = world.names.get(id);
        if (name === undefined) throw new Refusal("user_not_found");
        const profile = { display_name: "", real_name: name };
        return { user: { id, name: name.toLowerCase(), is_bot: id === world.bot.id, profile } };
      },
    },
    "conversations.open": {
      scope: "im:write",
      run({ users = "" }): Json {
        if (!world.names.has(users)) throw new Refusal("user_not_found");
        return { channel: { id: roomOf(world, users).id } };
      },
    },
    "conversations.info": {
      scope: scopeFor("read"),
      run({ channel }): Json {
        const { id, person, hasBot } = roomOf(world, channel);
        const details = person
          ? { is_im: true, user: person }
          : { name: "general", is_member: hasBot };
        return { channel: { id, ...details } };
      },
    },
    "conversations.history": {
      scope: scopeFor("history"),
      run(args): Json {
        const { messages } = joinedRoom(world, args.channel);
        return page(messages.filter((it) => !it.thread && isInRange(it, args)).reverse(), args);
      },
    },
    "conversations.replies": {
      scope: scopeFor("history"),
      run(args): Json {
        const root = messageIn(joinedRoom(world, args.channel), args.ts, "thread_not_found");
        return page([root, ...repliesTo(root).filter((it) => isInRange(it, args))], args);
      },
    },
    "files.info": {
      scope: "files:read",
      run({ file: id = "" }): Json {
        const file = world.files.get(id);
        if (!file) throw new Refusal("file_not_found");
        return { file: filePayload(world, file) };
      },
    },
  };
}
