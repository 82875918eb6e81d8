import { request } from "node:http";
import * as z from "zod";
import { type Loopback, serveLoopback } from "../loopback.js";

const htmlSchema = z.looseObject({ parse_mode: z.literal("HTML"), text: z.string() });
const ESCAPES: Readonly<Record<string, string>> = { lt: "<", gt: ">", quot: '"', amp: "&" };

function withoutHtml(body: string): string {
  const payload = body.includes("parse_mode") && htmlSchema.safeParse(JSON.parse(body)).data;
  if (!payload) return body;
  const text = payload.text
    .replace(/<[^<>]*>/g, "")
    .replace(/&(\w+);/g, (entity, name: string) => ESCAPES[name] ?? entity);
  return JSON.stringify({ ...payload, parse_mode: undefined, text });
}

/** OpenClaw posts HTML, which the Telegram stand-in does not parse. This relays it as plain text. */
export function relayAsPlainText(apiRoot: string): Promise<Loopback> {
  return serveLoopback(({ method, url }, body, response) => {
    const headers = { "content-type": "application/json" };
    const onward = request(`${apiRoot}${url}`, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    onward.once("error", () => response.destroy());
    response.once("close", () => {
      if (!response.writableEnded) onward.destroy();
    });
    onward.end(withoutHtml(body));
  });
}
