import type { z } from "zod";
import { findMessage, type Json, type Message, may, type Room, type World } from "./world.js";

/** An answer without a body is a 204. `cut` ends the connection with no answer. */
export type Answer = { status?: number; body?: unknown; headers?: Record<string, string> } | "cut";

export interface Call {
  /** What stood at each `*` of the route. */
  params: string[];
  query: URLSearchParams;
  body: unknown;
  /** The parts `files[n]` of a multipart body, by `n`. */
  uploads: Map<string, Upload>;
}

export interface Upload {
  name: string;
  mimeType: string;
  data: Uint8Array;
}

/** Keyed by method and path, such as `GET /channels/*`. */
export type Routes = Record<string, (call: Call) => Answer | Promise<Answer>>;

/** Thrown by a route to answer with one of Discord's JSON errors. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: Json;

  constructor(status: number, code: number, message: string, errors?: Json) {
    super(message);
    this.status = status;
    this.body = { message, code, errors };
  }
}

export const missingAccess = (): Refusal => new Refusal(403, 50001, "Missing Access");
export const missingPermissions = (): Refusal => new Refusal(403, 50013, "Missing Permissions");
export const unknownMessage = (): Refusal => new Refusal(404, 10008, "Unknown Message");

export function invalidForm(field: string, code: string, message: string): Refusal {
  return new Refusal(400, 50035, "Invalid Form Body", {
    [field]: { _errors: [{ code, message }] },
  });
}

export function parseForm<Schema extends z.ZodType>(
  schema: Schema,
  form: unknown,
): z.output<Schema> {
  const result = schema.safeParse(form);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalidForm(String(issue?.path[0] ?? "body"), "INVALID", String(issue?.message));
}

export function visibleRoom(world: World, id: string | undefined): Room {
  const room = world.rooms.get(String(id));
  if (!room) throw new Refusal(404, 10003, "Unknown Channel");
  if (!may(room, "view")) throw missingAccess();
  return room;
}

export function knownMessage(room: Room, id: string | undefined): Message {
  const message = findMessage(room, id);
  if (!message) throw unknownMessage();
  return message;
}

export function createRouter(
  routes: Routes,
): (request: string, call: Omit<Call, "params">) => Answer | Promise<Answer> {
  const table = Object.entries(routes).map(
    ([route, handler]) => [new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`), handler] as const,
  );
  return (request, call) => {
    for (const [pattern, handler] of table) {
      const match = pattern.exec(request);
      if (match) return handler({ ...call, params: match.slice(1) });
    }
    throw new Refusal(404, 0, "404: Not Found");
  };
}
