// `POST /send`, which does what the `send` command does.

import type { IncomingMessage } from "node:http";
import { sendTo } from "@turnkeeper/auto-reply";
import { isSameSecret, readAtMost } from "@turnkeeper/channel-kit";
import type { Reporter, Store } from "@turnkeeper/core";
import { describeError, MAX_DATA_CHARS } from "@turnkeeper/core/internal";
import { BadInput } from "../bad-input.js";
import type { Config } from "../config/schema.js";
import { type HttpServer, serve } from "../http.js";
import { checkTarget, requireListed } from "../target.js";
import { parseTrigger } from "./request.js";

const MAX_BODY_BYTES = 256 * 1024;

interface Bot {
  /** The config as it is now, since a reload changes which chats are listed. */
  config(): Config;
  store: Store;
  report: Reporter;
}

interface Answer {
  status: number;
  body: { stored: boolean } | { error: string };
  headers?: Record<string, string>;
}

const refuse = (status: number, error: string, headers?: Answer["headers"]): Answer => ({
  status,
  body: { error },
  // Closing the connection saves reading the rest of the body.
  headers: { connection: "close", ...headers },
});

const TOO_LARGE = refuse(
  413,
  `The body may have at most ${MAX_BODY_BYTES} bytes, and its data ${MAX_DATA_CHARS} characters. Send the part that matters, or a link.`,
);

async function answer(request: IncomingMessage, token: string, bot: Bot): Promise<Answer> {
  if (request.url?.split("?")[0] !== "/send") return refuse(404, "The only route is POST /send.");
  if (request.method !== "POST") return refuse(405, "Use POST.", { allow: "POST" });
  const [, given = ""] = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? "") ?? [];
  if (!isSameSecret(given, token)) {
    const remedy =
      "Send the header `Authorization: Bearer TOKEN`, with the config's triggers.token.";
    return refuse(401, remedy, { "www-authenticate": "Bearer" });
  }
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return TOO_LARGE;
  const body = await readAtMost(request.iterator({ destroyOnReturn: false }), MAX_BODY_BYTES);
  if (!body) return TOO_LARGE;

  const { conversation, message } = parseTrigger(body);
  if ((message.data?.length ?? 0) > MAX_DATA_CHARS) return TOO_LARGE;
  checkTarget(bot.config(), conversation);
  await requireListed(bot.config(), bot.store, conversation);
  return { status: 200, body: { stored: await sendTo(bot.store, conversation, message) } };
}

export function startTriggers(
  { token, ...address }: NonNullable<Config["triggers"]>,
  bot: Bot,
): Promise<HttpServer> {
  function failed(error: unknown): Answer {
    if (error instanceof BadInput) return refuse(400, error.message);
    const message = `a trigger could not be stored: ${describeError(error)}`;
    bot.report({ level: "error", event: "trigger-failed", message });
    return refuse(503, "The request may not be stored. Send it again, with the same key.");
  }

  return serve("triggers", address, async (request, response) => {
    const { status, body, headers } = await answer(request, token, bot).catch(failed);
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(`${JSON.stringify(body)}\n`);
  });
}
