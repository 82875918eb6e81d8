import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Place } from "@turnkeeper/core";
import * as z from "zod";
import type { ChatStandIn, Fault, Post } from "../chat.js";
import { sendJson, serveLoopback } from "../loopback.js";
import { createWatch } from "../watch.js";
import { createMethods, sendAttempt } from "./methods.js";
import { createPeople } from "./people.js";
import { badRequest, Refusal } from "./rules.js";
import type {
  TelegramCall,
  TelegramEntity,
  TelegramOptions,
  TelegramOutage,
  TelegramStandIn,
  Wire,
} from "./types.js";
import { createUpdates } from "./updates.js";
import { readForm } from "./uploads.js";
import { chatAt, createWorld, menuAt, placeKey } from "./world.js";

export type {
  TelegramCall,
  TelegramEdit,
  TelegramEntity,
  TelegramOptions,
  TelegramOutage,
  TelegramRefusal,
  TelegramSaid,
  TelegramStandIn,
} from "./types.js";

const ROUTE = /^\/(file\/)?bot([^/]+)\/([^?]+)/;
const payloadSchema = z.record(z.string(), z.unknown());

/** Starts a Bot API on loopback, for one bot. */
export async function startTelegram(options: TelegramOptions = {}): Promise<TelegramStandIn> {
  const watch = createWatch();
  const world = createWorld(options);
  const updates = createUpdates(watch.changed);
  const methods = createMethods(world, updates);
  const { token } = world;
  const everyCall: TelegramCall[] = [];
  const callsByMethod = new Map([...methods.keys()].map((name) => [name, [] as TelegramCall[]]));
  let sabotage: Parameters<ChatStandIn["sabotage"]>[0];
  let refuse: Parameters<TelegramStandIn["refuse"]>[0];
  let outage: TelegramOutage | undefined;

  function mayRefuse(call: TelegramCall): void {
    const refusal = refuse?.(call);
    if (!refusal) return;
    const { code, description, retryAfter } = refusal;
    throw new Refusal(code, description, retryAfter ? { retry_after: retryAfter } : undefined);
  }

  async function answer(
    request: IncomingMessage,
    body: Buffer,
    response: ServerResponse,
  ): Promise<void> {
    const [, isFile, givenToken = "", name = ""] = ROUTE.exec(request.url ?? "") ?? [];
    if (!/^\d+:./.test(givenToken)) throw new Refusal(404, "Not Found");
    if (givenToken !== token) throw new Refusal(401, "Unauthorized");
    const file = isFile && !world.localDir && world.files.get(name.replace("documents/", ""));
    if (file) {
      mayRefuse({ method: "file", payload: { file_path: name } });
      return void response.end(file);
    }
    const method = methods.get(name);
    if (!method) throw new Refusal(404, "Not Found");

    const type = request.headers["content-type"] ?? "";
    const payload = type.startsWith("multipart/")
      ? await readForm(body, type)
      : parsePayload(String(body));
    const call = { method: name, payload };
    everyCall.push(call);
    callsByMethod.get(name)?.push(call);
    mayRefuse(call);
    const attempt = sabotage && sendAttempt(world, name, call.payload);
    const fault = attempt && (await sabotage?.(attempt));
    if (fault?.type === "lost-request") return void response.destroy();
    if (fault && fault.type !== "lost-response") throw refusalFor(fault);
    try {
      const result = await method(call.payload, response);
      if (!fault) sendJson(response, 200, { ok: true, result });
    } finally {
      if (fault) response.destroy();
    }
  }

  const loopback = await serveLoopback(async (request, _, response, body) => {
    if (outage === "silence") return;
    if (outage) return void response.writeHead(502).end("<html>502 Bad Gateway</html>");
    try {
      await answer(request, body, response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message: description, parameters } = error;
      const wait = parameters?.retry_after;
      const headers: Record<string, string> =
        wait === undefined ? {} : { "retry-after": String(wait) };
      sendJson(response, code, { ok: false, error_code: code, description, parameters }, headers);
    } finally {
      watch.changed();
    }
  });
  const { server } = loopback;

  return {
    platform: "telegram",
    token,
    apiRoot: loopback.url,
    bot: { id: String(world.me.id), handle: world.me.username },
    ...createPeople(world, updates),
    deleteThread(topic: Place): void {
      chatAt(world, topic).topics.delete(topic.thread ?? "");
    },
    update: (fields: Wire): void => updates.push(fields, ""),
    posts(place?: Place): Post[] {
      const sent = place ? world.sentByPlace.get(placeKey(place)) : world.everySent;
      return Array.from(sent ?? [], ({ post }) => post);
    },
    entities: (post: Post): TelegramEntity[] =>
      chatAt(world, post.place).sent.get(post.id)?.entities ?? [],
    typings: (place: Place): number => world.typings.get(placeKey(place)) ?? 0,
    menu: (place?: Place): string[] => menuAt(world, place).map(({ command }) => command),
    calls: (method?: string): TelegramCall[] => [
      ...(method === undefined ? everyCall : (callsByMethod.get(method) ?? [])),
    ],
    unconfirmed: updates.unconfirmed,
    webhook: updates.webhook,
    listening: updates.listening,
    until: watch.until,
    sabotage(decide: typeof sabotage): void {
      sabotage = decide;
    },
    refuse(decide: typeof refuse): void {
      refuse = decide;
    },
    async outage(kind: TelegramOutage | undefined): Promise<void> {
      outage = kind;
      server.closeAllConnections();
      if (kind === "no-connection") await loopback.close();
      else if (!server.listening) {
        await once(server.listen(Number(new URL(loopback.url).port), "127.0.0.1"), "listening");
      }
    },
    dropIdleConnections: (): void => server.closeIdleConnections(),
    async close(): Promise<void> {
      updates.close();
      await loopback.close();
    },
  };
}

function parsePayload(body: string): Wire {
  try {
    return payloadSchema.parse(JSON.parse(body || "{}"));
  } catch {
    throw badRequest("the stand-in takes only JSON objects and multipart forms");
  }
}

function refusalFor(fault: Fault): Refusal {
  if (fault.type === "rate-limit") {
    const description = `Too Many Requests: retry after ${fault.seconds}`;
    return new Refusal(429, description, { retry_after: fault.seconds });
  }
  if (fault.type === "forbidden")
    return new Refusal(403, "Forbidden: bot was kicked from the chat");
  return new Refusal(500, "Internal Server Error");
}
