import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat.js";
import { sendJson } from "../loopback.js";
import type { SlackStandIn } from "./types.js";
import { type Json, Refusal, type World } from "./world.js";

export const TOKEN = "xoxb-stand-in";
export const APP_TOKEN = "xapp-stand-in";

export const ALL_SCOPES = [
  ...["channels", "groups", "im", "mpim"].flatMap((kind) => [`${kind}:history`, `${kind}:read`]),
  ...["chat:write", "im:write", "users:read", "files:read", "files:write", "commands"],
];

export type Args = Record<string, string>;

export interface Method {
  /** The scope that a call needs. `app` stands for the app-level token. */
  scope?: string | ((args: Args) => string);
  run(args: Args): Json | Promise<Json>;
}

/** Thrown by a method, to end its call as a test's fault says. */
export class Sabotage extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.type);
    this.fault = fault;
  }
}

export interface WebApi {
  interceptor: Parameters<SlackStandIn["intercept"]>[0];
  handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void>;
}

function spoil(fault: Fault, response: ServerResponse): void {
  if (fault.type === "server-error") response.writeHead(500).end();
  else if (fault.type === "forbidden")
    sendJson(response, 200, { ok: false, error: "restricted_action" });
  else if (fault.type === "rate-limit")
    sendJson(
      response,
      429,
      { ok: false, error: "ratelimited" },
      { "retry-after": `${fault.seconds}` },
    );
  else response.destroy();
}

export function createWebApi(
  world: World,
  scopes: readonly string[],
  methods: Readonly<Record<string, Method>>,
): WebApi {
  function authorize(token: string | undefined, { scope }: Method, args: Args): void {
    const needed = typeof scope === "function" ? scope(args) : scope;
    if (token === undefined) throw new Refusal("not_authed");
    if (token !== TOKEN && token !== APP_TOKEN) throw new Refusal("invalid_auth");
    if ((token === APP_TOKEN) !== (needed === "app")) throw new Refusal("not_allowed_token_type");
    if (needed && needed !== "app" && !scopes.includes(needed))
      throw new Refusal("missing_scope", { needed, provided: scopes.join() });
  }

  async function call(
    name: string,
    token: string | undefined,
    args: Args,
    response: ServerResponse,
  ): Promise<void> {
    const verdict = api.interceptor?.(name, args);
    if (typeof verdict === "number") return void response.writeHead(verdict).end();
    try {
      const method = methods[name];
      if (verdict !== undefined || !method) throw new Refusal(verdict ?? "unknown_method");
      authorize(token, method, args);
      const answer = { ok: true, ...(await method.run(args)) };
      sendJson(response, 200, answer, { "x-oauth-scopes": scopes.join() });
    } catch (error) {
      if (error instanceof Sabotage) return spoil(error.fault, response);
      if (!(error instanceof Refusal)) throw error;
      sendJson(response, 200, { ok: false, error: error.message, ...error.details });
    }
  }

  const api: WebApi = {
    interceptor: undefined,
    async handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
      const [, kind, name = ""] = new URL(String(request.url), world.url).pathname.split("/");
      const token = request.headers.authorization?.replace(/^Bearer /, "");
      const file = world.files.get(name);
      if (kind === "api") {
        await call(name, token, Object.fromEntries(new URLSearchParams(String(body))), response);
      } else if (!file) {
        response.writeHead(404).end();
      } else if (kind === "upload") {
        file.data = new Uint8Array(body);
        response.end(`OK - ${body.length}`);
      } else if (token === TOKEN && scopes.includes("files:read")) {
        response.writeHead(200, { "content-type": file.mimeType }).end(file.data);
      } else {
        response.writeHead(200, { "content-type": "text/html" }).end("<title>Sign in</title>");
      }
      world.watch.changed();
    },
  };
  return api;
}
