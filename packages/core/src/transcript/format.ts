/** One thing that a person or the bot said. */
export interface TranscriptMessage {
  role: "user" | "assistant";
  text: string;
  speaker?: string | undefined;
  /** When the message was said, in epoch milliseconds. */
  at?: number | undefined;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: some readers break lines at each of these
const LINE_BREAK = /\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/g;

/** Cleans a name so that it can neither break the line nor close the parentheses around it. */
function inlineName(name: string): string {
  return name
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .replaceAll("(", "[")
    .replaceAll(")", "]")
    .trim();
}

/** `role (speaker): text`, with further lines indented so that none can pass for a new speaker. */
export function formatMessage({ role, speaker, text }: TranscriptMessage): string {
  const name = inlineName(speaker ?? "");
  return `${name ? `${role} (${name})` : role}: ${text.replace(LINE_BREAK, "\n  ")}`;
}
