import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import * as z from "zod";
import { type Json, type Message, messagePayload, type Room, type World } from "./world.js";

const ackSchema = z.object({
  envelope_id: z.string(),
  payload: z.object({ text: z.string().optional() }).optional(),
});

export interface Sockets {
  /** The address of a new socket, which works once. */
  newUrl(): string;
  /** Resolves to the text of the acknowledgement, or to `undefined` if the socket closes first. */
  send(type: string, payload: Json, extra?: Json): Promise<string | undefined>;
  sendEvent(room: Room, event: Json, isRetry?: boolean): void;
  /** Tells of a new message, and a second time as `app_mention` if it mentions the bot in a channel. */
  announce(message: Message, isRetry?: boolean): void;
  /** The socket that gets the events. */
  current(): WebSocket | undefined;
  unacknowledged(): number;
  drop(how: "refresh" | "cut"): void;
}

export function serveSockets(world: World, server: Server): Sockets {
  const tickets = new Set<string>();
  const sockets = new WebSocketServer({
    server,
    verifyClient: ({ req }: { req: { url?: string | undefined } }) =>
      tickets.delete(String(req.url)),
  });
  /** For each open socket, oldest first, what waits for each envelope's acknowledgement. */
  const open = new Map<WebSocket, Map<string, (text: string | undefined) => void>>();
  const current = (): WebSocket | undefined => [...open.keys()].at(-1);

  sockets.on("connection", (socket) => {
    const waiting = new Map<string, (text: string | undefined) => void>();
    open.set(socket, waiting);
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
      open.delete(socket);
      for (const resolve of waiting.values()) resolve(undefined);
      world.watch.changed();
    });
    socket.on("message", (data) => {
      const { envelope_id, payload } = ackSchema.parse(JSON.parse(String(data)));
      waiting.get(envelope_id)?.(payload?.text ?? "");
      waiting.delete(envelope_id);
      world.watch.changed();
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: open.size }));
    world.watch.changed();
  });

  const send: Sockets["send"] = (type, payload, extra) =>
    new Promise((resolve) => {
      const [socket, envelope_id] = [current(), randomUUID()];
      if (!socket) return resolve(undefined);
      open.get(socket)?.set(envelope_id, resolve);
      socket.send(JSON.stringify({ type, envelope_id, payload, ...extra }));
    });

  function sendEvent(room: Room, event: Json, isRetry = false): void {
    const payload = { type: "event_callback", event: { ...event, channel: room.id } };
    if (room.hasBot) void send("events_api", payload, { retry_attempt: isRetry ? 1 : 0 });
    world.watch.changed();
  }

  return {
    send,
    sendEvent,
    current,
    newUrl(): string {
      const path = `/link/?ticket=${randomUUID()}`;
      tickets.add(path);
      return world.url.replace("http", "ws") + path;
    },
    announce(message: Message, isRetry = false): void {
      const { room, text } = message;
      const event = messagePayload(world, message);
      sendEvent(room, { ...event, channel_type: room.person ? "im" : "channel" }, isRetry);
      if (!room.person && text.includes(`<@${world.bot.id}>`))
        sendEvent(room, { ...event, type: "app_mention" }, isRetry);
    },
    unacknowledged: () => [...open.values()].reduce((sum, { size }) => sum + size, 0),
    drop(how): void {
      for (const socket of open.keys()) {
        if (how === "cut") socket.terminate();
        else socket.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
      }
    },
  };
}
