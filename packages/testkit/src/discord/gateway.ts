import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import * as z from "zod";
import { channelPayload, guildPayload, memberPayload, messagePayload } from "./payloads.js";
import { type Json, type Message, may, type Room, type World } from "./world.js";

export const INTENT = {
  none: 0,
  guilds: 1 << 0,
  members: 1 << 1,
  presences: 1 << 8,
  guildMessages: 1 << 9,
  directMessages: 1 << 12,
  messageContent: 1 << 15,
};

const intentFor = (room: Room): number =>
  room.recipient ? INTENT.directMessages : INTENT.guildMessages;

/** Killed bots leave sessions behind. Only the newest few stay resumable. */
const DETACHED_SESSIONS = 4;

const frameSchema = z.discriminatedUnion("op", [
  z.object({ op: z.literal(2), d: z.object({ token: z.string(), intents: z.number() }) }),
  z.object({
    op: z.literal(6),
    d: z.object({ token: z.string(), session_id: z.string(), seq: z.number() }),
  }),
  z.object({ op: z.literal([1, 3, 4, 8]) }),
]);

interface Session {
  intents: number;
  socket: WebSocket | undefined;
  /** Every dispatch so far; the one at index `n` has sequence number `n + 1`. */
  log: string[];
}

export interface Gateway {
  readonly counts: { identified: number; resumed: number };
  down: boolean;
  dispatch(type: string, intent: number, payload: Json): void;
  announce(message: Message, type?: "MESSAGE_CREATE" | "MESSAGE_UPDATE"): void;
  announceDeletion(room: Room, ids: { id: string } | { ids: readonly string[] }): void;
  listening(): boolean;
  drop(resumable: boolean, code?: number): void;
}

export function serveGateway(world: World, server: Server): Gateway {
  const sockets = new WebSocketServer({ noServer: true });
  const sessions = new Map<string, Session>();
  const disallowed =
    INTENT.members | INTENT.presences | (world.messageContent ? 0 : INTENT.messageContent);

  function push(session: Session, type: string, payload: Json): void {
    const frame = JSON.stringify({ op: 0, t: type, s: session.log.length + 1, d: payload });
    session.log.push(frame);
    session.socket?.send(frame);
  }

  function identify(socket: WebSocket, intents: number): void {
    const id = randomUUID();
    const session = { intents, socket, log: [] };
    sessions.set(id, session);
    gateway.counts.identified += 1;
    push(session, "READY", {
      v: 10,
      user: world.bot,
      session_id: id,
      resume_gateway_url: world.url.replace("http", "ws"),
      guilds: [{ id: world.guild, unavailable: true }],
      application: { id: world.bot.id, flags: 0 },
    });
    if (intents & INTENT.guilds) push(session, "GUILD_CREATE", guildPayload(world));
  }

  function resume(socket: WebSocket, id: string, seq: number): void {
    const session = sessions.get(id);
    if (!session) {
      socket.send(JSON.stringify({ op: 9, d: false }));
      return;
    }
    session.socket = socket;
    gateway.counts.resumed += 1;
    for (const frame of session.log.slice(seq)) socket.send(frame);
    push(session, "RESUMED", {});
  }

  function onFrame(socket: WebSocket, text: string): void {
    const frame = frameSchema.parse(JSON.parse(text));
    const known = [...sessions.values()].some((session) => session.socket === socket);
    if (frame.op === 1) socket.send(JSON.stringify({ op: 11 }));
    else if (frame.op !== 2 && frame.op !== 6) known || socket.close(4003, "Not authenticated.");
    else if (known) socket.close(4005, "Already authenticated.");
    else if (frame.d.token !== world.token) socket.close(4004, "Authentication failed.");
    else if (frame.op === 6) resume(socket, frame.d.session_id, frame.d.seq);
    else if (frame.d.intents & disallowed) socket.close(4014, "Disallowed intent(s).");
    else identify(socket, frame.d.intents);
  }

  function onClose(socket: WebSocket, code: number): void {
    for (const [id, session] of sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (code === 1000 || code === 1001) sessions.delete(id);
    }
    const detached = [...sessions].filter(([, session]) => !session.socket);
    for (const [id] of detached.slice(0, -DETACHED_SESSIONS)) sessions.delete(id);
    world.watch.changed();
  }

  server.on("upgrade", (request, stream, head) => {
    if (gateway.down) {
      stream.on("error", () => stream.destroy());
      stream.end("HTTP/1.1 503 Service Unavailable\r\n\r\n", () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on("error", () => socket.terminate());
      socket.on("close", (code) => onClose(socket, code));
      socket.on("message", (data) => {
        try {
          onFrame(socket, String(data));
        } catch {
          socket.close(4002, "Error while decoding payload.");
        }
        world.watch.changed();
      });
      socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    });
  });

  const gateway: Gateway = {
    counts: { identified: 0, resumed: 0 },
    down: false,
    dispatch(type: string, intent: number, payload: Json): void {
      for (const session of sessions.values()) {
        if ((session.intents & intent) === intent) push(session, type, payload);
      }
    },
    announce(message: Message, type = "MESSAGE_CREATE"): void {
      const { room } = message;
      for (const session of sessions.values()) {
        if (!(session.intents & intentFor(room)) || !may(room, "view")) continue;
        push(session, type, {
          ...(!room.recipient && {
            guild_id: world.guild,
            member: memberPayload(world, message.author),
          }),
          channel_type: channelPayload(world, room).type,
          ...messagePayload(world, message, (session.intents & INTENT.messageContent) !== 0),
        });
      }
      world.watch.changed();
    },
    announceDeletion(room, ids): void {
      const type = "ids" in ids ? "MESSAGE_DELETE_BULK" : "MESSAGE_DELETE";
      const where = { channel_id: room.id, ...(!room.recipient && { guild_id: world.guild }) };
      if (may(room, "view")) gateway.dispatch(type, intentFor(room), { ...ids, ...where });
      world.watch.changed();
    },
    listening: (): boolean => [...sessions.values()].some(({ socket }) => socket),
    drop(resumable: boolean, code?: number): void {
      for (const session of sessions.values()) session.socket = undefined;
      if (!resumable) sessions.clear();
      for (const socket of sockets.clients) {
        if (code === undefined) socket.terminate();
        else socket.close(code);
      }
      world.watch.changed();
    },
  };
  return gateway;
}
