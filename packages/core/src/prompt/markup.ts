/**
 * The tags that frame a prompt. They are escaped in whatever people wrote, so that only Turnkeeper
 * can open or close one. Only the `<` of these tags changes, so code such as `Array<string>`
 * reaches the model as it was typed.
 */
const RESERVED = String.raw`(?=[\s/\p{Cf}]{0,16}(?:chat[-_ ]?(?:message|file)|turn[-_ ]?context|system[-_ ]?reminder))`;
const TO_ESCAPE = new RegExp(`(?:<|&((?:amp;){0,16})lt;)${RESERVED}`, "giu");
const TO_UNESCAPE = new RegExp(`&((?:amp;){0,17})lt;${RESERVED}`, "giu");

export function escapeTags(text: string): string {
  return text.replace(TO_ESCAPE, (match) => (match === "<" ? "&lt;" : `&amp;${match.slice(1)}`));
}

function unescapeTags(text: string): string {
  return text.replace(TO_UNESCAPE, (match, amps) => (amps ? `&${match.slice(5)}` : "<"));
}

type Attributes = Readonly<Record<string, string | undefined>>;

const attributeValue = (value: string): string =>
  value
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .replaceAll('"', "&quot;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");

/** Wraps a person's message or a file in a tag, escaped so that the text cannot close the tag. */
export function framed(
  tag: "chat-message" | "chat-file",
  attributes: Attributes,
  text: string,
): string {
  const written = Object.entries(attributes)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${attributeValue(value)}"`))
    .join("");
  return `<${tag}${written}>\n${escapeTags(text)}\n</${tag}>`;
}

/** Wraps Turnkeeper's own paragraphs. The caller must frame or escape any outside text in them. */
export function turnContext(paragraphs: readonly string[]): string {
  return `<turn-context>\n${paragraphs.join("\n\n")}\n</turn-context>`;
}

export interface PromptMessage {
  speaker: string | undefined;
  text: string;
}

const OPENING = /\s*<(turn-context|chat-message|chat-file)((?: [a-z-]+="[^"\n]*")*)>\n/y;

/**
 * Returns the people's messages in a prompt that Turnkeeper framed, without turn context and files.
 * If any part of the text is outside a frame, the result is `undefined`.
 */
export function unframe(prompt: string): PromptMessage[] | undefined {
  const messages: PromptMessage[] = [];
  const end = prompt.trimEnd().length;
  for (let at = 0; at < end; ) {
    OPENING.lastIndex = at;
    const [, tag, attributes = ""] = OPENING.exec(prompt) ?? [];
    const closing = `\n</${tag}>`;
    const close = tag === undefined ? -1 : prompt.indexOf(closing, OPENING.lastIndex);
    if (close < 0) return undefined;
    if (tag === "chat-message") {
      const speaker = / from="([^"]*)"/.exec(attributes)?.[1];
      messages.push({
        speaker: speaker?.replaceAll("&quot;", '"').replaceAll("&lt;", "<").replaceAll("&gt;", ">"),
        text: unescapeTags(prompt.slice(OPENING.lastIndex, close)),
      });
    }
    at = close + closing.length;
  }
  return end > 0 ? messages : undefined;
}
