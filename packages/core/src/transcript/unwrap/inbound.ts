// OpenClaw wraps a message in layers, and each layer is removed only from its own position:
//
//   preamble  [timestamp] or [envelope] sender:  the person's words  trailers
//
// A wrapper that a person quotes among their own words therefore stays. Blocks of metadata are the
// exception: they are removed wherever they stand.
import { type PromptMessage, unframe } from "../../prompt/markup.js";
import { hasEnvelope, nameIn, openEnvelope, splitSender } from "./envelope.js";
import { isGatewayPrompt } from "./gateway-prompts.js";
import { kindsIn, readSections, splitPlaceholder } from "./media.js";
import { withoutMetadata } from "./metadata.js";
import { TIMESTAMP } from "./patterns.js";
import { splitPreamble } from "./preamble.js";
import { splitQueue } from "./queue.js";
import { FROM, splitTrailers } from "./trailers.js";

export interface InboundMessage extends PromptMessage {
  /** The kinds of file that the wrappers name, such as `image`. */
  kinds: string[];
  /** True if OpenClaw wrote the message itself, as with a heartbeat. */
  fromGateway: boolean;
}

/** Feishu has no envelope, but starts with the message's id and then its sender. */
const FEISHU_ID = /^\[message_id: om_\w+\]\r?\n/;
const FEISHU_QUOTE = /^\[Replying to: "[\s\S]*?"\]\n\n/;
const WORKING_FOLDER = /^\[Working directory: [^\n]*\]\n\n/;

function openChannel(text: string): PromptMessage | undefined {
  if (!FEISHU_ID.test(text)) return openEnvelope(text);
  const message = splitSender(text.replace(FEISHU_ID, ""));
  return { ...message, text: message.text.replace(FEISHU_QUOTE, "") };
}

/** Reads one message whose preamble has already been split off. */
function readMessage(text: string, preamble: readonly string[]): InboundMessage {
  const unstamped = withoutMetadata(text.replace(TIMESTAMP, "").replace(WORKING_FOLDER, ""));
  const outer = splitTrailers(unstamped, hasEnvelope(unstamped));
  const sections = readSections(outer.rest);
  // A caption keeps its own wrappers inside its section.
  const inner = sections && splitTrailers(splitPreamble(sections.caption).rest, true);
  const body = (inner ?? outer).rest;
  const trailers = [...outer.trailers, ...(inner?.trailers ?? [])];
  const opened = openChannel(body);
  const caption = splitPlaceholder(opened?.text ?? body);
  const sender = trailers.map((line) => FROM.exec(line)?.[1]).find(Boolean);
  const speech = sections?.speech.filter((said) => said !== caption.text) ?? [];
  const kinds = [kindsIn([...preamble, ...trailers]), sections?.kinds ?? [], caption.kinds];
  return {
    speaker: opened?.speaker ?? (sender && nameIn(sender)),
    text: [caption.text, ...speech].filter(Boolean).join("\n\n"),
    kinds: kinds.find((named) => named.length > 0) ?? [],
    fromGateway: !opened && isGatewayPrompt(body),
  };
}

/** The messages in a prompt that OpenClaw wrote. Text with no wrapper comes back as it is. */
export function unwrap(text: string): InboundMessage[] {
  const { preamble, rest } = splitPreamble(text);
  const queued = splitQueue(rest.replace(TIMESTAMP, ""));
  if (!queued) return [readMessage(rest, preamble)];
  return queued.map((item) => {
    const own = splitPreamble(item.text);
    const message = readMessage(own.rest, own.preamble);
    return { ...message, speaker: message.speaker ?? item.speaker };
  });
}

/** The messages in a prompt that Turnkeeper framed, or `undefined` for any other text. */
export const readFramed = (text: string): PromptMessage[] | undefined =>
  unframe(text) ?? unframe(withoutMetadata(text.replace(TIMESTAMP, "")));

/**
 * What people wrote in a prompt, without what a gateway put around it: OpenClaw's envelopes, notes
 * and metadata, delivery directives, and Turnkeeper's own framing.
 */
export function stripInboundMetadata(text: string): string {
  const messages = readFramed(text) ?? unwrap(text).filter((message) => message.text !== "");
  return messages.map((message) => message.text).join("\n\n");
}
