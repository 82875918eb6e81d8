import type { IncomingMessage, ServerResponse } from "node:http";
import { sendJson } from "../loopback.js";
import { type Answer, type Call, createRouter, Refusal, type Routes } from "./router.js";
import type { DiscordDownloadFault, DiscordStandIn } from "./types.js";
import type { World } from "./world.js";

const API = "/api/v10";
/** These routes carry their own token in the path. */
const NO_BOT_TOKEN = /^\/(interactions|webhooks)\//;

export interface Rest {
  down: boolean;
  interceptor: Parameters<DiscordStandIn["intercept"]>[0];
  downloadSaboteur: Parameters<DiscordStandIn["sabotageDownloads"]>[0];
  handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void>;
}

function parseJson(body: string): unknown {
  try {
    return body === "" ? undefined : JSON.parse(body);
  } catch {
    throw new Refusal(400, 50109, "The request body contains invalid JSON.");
  }
}

async function parseBody(
  request: IncomingMessage,
  bytes: Buffer,
): Promise<Pick<Call, "body" | "uploads">> {
  const type = request.headers["content-type"] ?? "";
  const uploads: Call["uploads"] = new Map();
  if (!type.startsWith("multipart/form-data")) return { body: parseJson(String(bytes)), uploads };
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  for (const [key, part] of form) {
    const index = /^files\[(\d+)\]$/.exec(key)?.[1];
    if (index === undefined || typeof part === "string") continue;
    const data = new Uint8Array(await part.arrayBuffer());
    uploads.set(index, { name: part.name, mimeType: part.type, data });
  }
  return { body: parseJson(String(form.get("payload_json") ?? "{}")), uploads };
}

function serveAttachment(world: World, url: URL, response: ServerResponse): void {
  const [, , room, id] = url.pathname.split("/");
  const files = world.rooms.get(String(room))?.messages.flatMap((message) => message.files);
  const file = files?.find((other) => other.id === id);
  if (file && url.searchParams.get("hm") === String(world.linkSignature)) {
    response.writeHead(200, { "content-type": file.mimeType }).end(file.data);
  } else response.writeHead(404).end("This content is no longer available.");
}

function spoilDownload(fault: DiscordDownloadFault, response: ServerResponse): void {
  if (fault === "cut") response.writeHead(200).write("-", () => response.destroy());
  else
    response
      .writeHead(fault.status, fault.seconds ? { "retry-after": String(fault.seconds) } : {})
      .end();
}

export function createRest(world: World, routes: Routes): Rest {
  const route = createRouter(routes);

  async function answer(request: IncomingMessage, url: URL, body: Buffer): Promise<Answer> {
    if (!url.pathname.startsWith(`${API}/`)) throw new Refusal(404, 0, "404: Not Found");
    const path = decodeURIComponent(url.pathname.slice(API.length));
    const line = `${request.method} ${path}`;
    const status = rest.down ? 503 : await rest.interceptor?.(line);
    if (status !== undefined) throw new Refusal(status, 0, `${status}: Failed`);
    if (!NO_BOT_TOKEN.test(path) && request.headers.authorization !== `Bot ${world.token}`) {
      throw new Refusal(401, 0, "401: Unauthorized");
    }
    if (!request.headers["user-agent"]?.startsWith("DiscordBot (")) {
      throw new Refusal(403, 40333, "internal network error");
    }
    return route(line, { query: url.searchParams, ...(await parseBody(request, body)) });
  }

  const rest: Rest = {
    down: false,
    interceptor: undefined,
    downloadSaboteur: undefined,
    async handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
      const url = new URL(String(request.url), world.url);
      if (url.pathname.startsWith("/attachments/")) {
        const fault = rest.downloadSaboteur?.();
        return fault ? spoilDownload(fault, response) : serveAttachment(world, url, response);
      }
      const result = await answer(request, url, body).catch((error: unknown): Answer => {
        if (error instanceof Refusal) return { status: error.status, body: error.body };
        throw error;
      });
      if (result === "cut") response.destroy();
      else if (result.body === undefined) response.writeHead(204).end();
      else sendJson(response, result.status ?? 200, result.body, result.headers);
      world.watch.changed();
    },
  };
  return rest;
}
