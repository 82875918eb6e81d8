import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Stack } from "../stack/stack.js";
import { type Board, createBoard } from "./board.js";
import { STEPS } from "./steps.js";
import type { Action, StepName } from "./view.js";

const MAX_BODY_BYTES = 8192;
const MAX_TEXT_LENGTH = 1000;
const FRAME_MS = 30;

/** The page's files, which the build puts beside the bundle. */
const FILES: ReadonlyMap<string, { name: string; type: string }> = new Map([
  ["/", { name: "index.html", type: "text/html" }],
  ["/page.css", { name: "page.css", type: "text/css" }],
  ["/room.css", { name: "room.css", type: "text/css" }],
  ["/page.js", { name: "page.js", type: "text/javascript" }],
  ["/icon.svg", { name: "icon.svg", type: "image/svg+xml" }],
]);

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

const actionSchema: z.ZodType<Action> = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("say"),
    platform: z.enum(["telegram", "discord"]),
    text: z
      .string()
      .trim()
      .min(1, "Type a message first.")
      .max(MAX_TEXT_LENGTH, `Keep it within ${MAX_TEXT_LENGTH} characters.`),
  }),
  z.strictObject({
    type: z.literal("press"),
    platform: z.enum(["telegram", "discord"]),
    post: z.string(),
    label: z.string(),
  }),
  z.strictObject({
    type: z.literal("step"),
    name: z.enum(Object.keys(STEPS) as StepName[]),
  }),
]);

function answer(
  response: ServerResponse,
  status: number,
  body: string,
  type: string = "text/plain",
): void {
  response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
}

/** The Host check stops DNS rebinding, and the Origin check stops another site's page. */
function isFromOwnPage({ method, headers, socket }: IncomingMessage): boolean {
  const origin = `http://${headers.host}`;
  const isOurHost = ["127.0.0.1", "localhost"].some(
    (name) => new URL(`http://${name}:${socket.localPort}`).origin === origin,
  );
  // Browsers leave Origin out of a page's own GET.
  return isOurHost && (headers.origin ?? (method === "GET" && origin)) === origin;
}

/** Resolves to `undefined` if the body is too long. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function act(board: Board, request: IncomingMessage): Promise<[number, string]> {
  if (request.headers["content-type"]?.split(";")[0] !== "application/json")
    return [415, "Send application/json."];
  const body = await readBody(request);
  if (body === undefined) return [413, `Send at most ${MAX_BODY_BYTES} bytes.`];
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    return [400, "The body is not JSON."];
  }
  const action = actionSchema.safeParse(json);
  if (!action.success) return [400, action.error.issues.map(({ message }) => message).join(" ")];
  const refusal = board.act(action.data);
  return refusal === undefined ? [202, ""] : [409, refusal];
}

/** Sends the whole view now and after every change, for as long as the page listens. */
async function stream(board: Board, { changes }: Stack, response: ServerResponse): Promise<void> {
  response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" });
  const gone = once(response, "close");
  while (!response.destroyed) {
    const changed = changes.next();
    const isFlushed = response.write(`data: ${JSON.stringify(await board.view())}\n\n`);
    if (!isFlushed) await Promise.race([once(response, "drain"), gone]);
    await Promise.race([changed, gone]);
    await sleep(FRAME_MS);
  }
}

export async function servePage(
  stack: Stack,
  port: number,
): Promise<{ url: string; close(): void }> {
  const board = createBoard(stack);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isFromOwnPage(request)) return answer(response, 403, "Only the demo's own page may ask.");
    const { method, url = "" } = request;
    const [path = ""] = url.split("?");
    const file = method === "GET" && FILES.get(path);
    if (file) {
      const body = await readFile(new URL(file.name, import.meta.url), "utf8");
      return answer(response, 200, body, file.type);
    }
    if (method === "GET" && path === "/view") return stream(board, stack, response);
    if (method !== "POST" || path !== "/act") return answer(response, 404, "No such page.");
    // The rest of a refused body is never read.
    response.setHeader("connection", "close");
    return answer(response, ...(await act(board, request)));
  }

  const server = createServer((request, response) => {
    route(request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else answer(response, 500, String(error));
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: Error) => {
    throw new Error(`Cannot serve the page: ${error.message}. Choose another --port.`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
