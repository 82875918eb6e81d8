import type { Transcribe } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import undici from "undici";
import * as z from "zod";
import { proxyDispatcher } from "../channels/proxy.js";
import { audioFileName } from "./file-name.js";

export interface Endpoint {
  url: string;
  model: string;
  key?: string | undefined;
  language?: string | undefined;
}

const ROUTE = "/audio/transcriptions";
const answerSchema = z.object({ text: z.string() });
const URL_REMEDY = 'Check transcribe.url, which usually ends in "/v1".';

function remedyFor(status: number): string {
  if (status === 401 || status === 403) return "Check transcribe.key.";
  if (status === 429 || status >= 500) return "It is busy, out of credit or broken.";
  return `${URL_REMEDY} Check transcribe.model too.`;
}

/** Posts the audio as OpenAI's API takes it. No error quotes the answer, which may hold speech. */
export async function endpointTranscriber({
  url,
  model,
  key,
  language,
}: Endpoint): Promise<Transcribe> {
  const dispatcher = await proxyDispatcher();
  const target = new URL(url);
  if (!target.pathname.endsWith(ROUTE))
    target.pathname = target.pathname.replace(/\/$/, "") + ROUTE;
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};

  return async ({ data, mimeType, signal }) => {
    const body = new undici.FormData();
    body.set("file", new Blob([data], { type: mimeType ?? "" }), audioFileName(mimeType));
    body.set("model", model);
    if (language) body.set("language", language);
    const response = await undici
      .fetch(target, { method: "POST", headers, body, signal, ...(dispatcher && { dispatcher }) })
      .catch((error: unknown) => {
        const reason = describeError(Object(error).cause ?? error, [key, target.password]);
        throw new Error(`The transcription service cannot be reached: ${reason}. ${URL_REMEDY}`);
      });
    const { status, ok } = response;
    const answer = answerSchema.safeParse(await response.json().catch(() => undefined));
    if (!ok) throw new Error(`The transcription service answered ${status}. ${remedyFor(status)}`);
    if (!answer.success)
      throw new Error(`The transcription service's answer is not JSON with "text". ${URL_REMEDY}`);
    return answer.data.text.trim();
  };
}
