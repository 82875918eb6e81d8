const SILENCE_TOKEN = "NO_REPLY";
const TOKEN_AS_JSON = /^\{\s*"\w+"\s*:\s*"NO_REPLY"\s*\}$/i;
const ONLY_TOKENS = /^(?:NOREPLY)+$/;
const FENCED = /^```\w*\n([^`]{1,80})\n```$/;
const TOKEN_AFTER_SENTENCE = /(?<=[.!?]) {1,3}[*`]{0,3}NO\\?_REPLY[*`.]{0,4}$/;
const VISIBLE_CHARACTER = /[^\s\p{Cc}\p{Cf}\u2800]/u;
const LONGEST_WRAPPED_TOKEN = 100;
const THINKING = /^\s*<(think|thinking|thought)>/i;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();

function isSilence(text: string): boolean {
  if (TOKEN_AS_JSON.test(text)) return true;
  const marked = text.replaceAll("\\", "").toUpperCase();
  return marked.includes(SILENCE_TOKEN) && ONLY_TOKENS.test(lettersOf(marked));
}

/**
 * Removes the thinking that some models write in a tag at the start of a line. A tag inside a code
 * block, or in the middle of a line, stays.
 */
function withoutThinking(text: string): string {
  const kept: string[] = [];
  let closing: RegExp | undefined;
  let inCode = false;
  for (const line of text.split("\n")) {
    let rest = line;
    let isCut = false;
    for (;;) {
      const tag: RegExpExecArray | null = closing
        ? closing.exec(rest)
        : inCode
          ? null
          : THINKING.exec(rest);
      isCut ||= closing !== undefined || tag !== null;
      if (!tag) break;
      rest = rest.slice(tag.index + tag[0].length).trimStart();
      closing = closing ? undefined : new RegExp(`</${tag[1]}>`, "i");
    }
    if (closing || (isCut && rest === "")) continue;
    if (/^\s*(```|~~~)/.test(rest)) inCode = !inCode;
    kept.push(rest);
  }
  return kept.join("\n");
}

/** Drops the lines before the first, and after the last, that `isContent` accepts. */
export function trimLines(text: string, isContent: (line: string) => boolean): string {
  const lines = text.split("\n");
  return lines.slice(lines.findIndex(isContent), lines.findLastIndex(isContent) + 1).join("\n");
}

const isSpeech = (line: string): boolean => VISIBLE_CHARACTER.test(line) && !isSilence(line.trim());

/** What a chat may see of the model's text: no thinking and no silence token. It may be empty. */
export function visibleText(text: string): string {
  const spoken = withoutThinking(text);
  if (isSilence((FENCED.exec(spoken.trim())?.[1] ?? spoken).trim())) return "";
  // An indent of four spaces or more is kept, because it begins a code block.
  return trimLines(spoken, isSpeech)
    .replace(/^ {1,3}(?! )/, "")
    .trimEnd()
    .replace(TOKEN_AFTER_SENTENCE, "");
}

/**
 * Like `visibleText`, for a preview of unfinished text. Anything that could still turn into the
 * silence token or a thinking tag is held back.
 */
export function visibleDraft(text: string): string {
  const visible = visibleText(text);
  if (/^[{<`]/.test(visible) && visible.length < LONGEST_WRAPPED_TOKEN) return "";
  const lines = visible.split("\n");
  const isUndecided = (line: string, index: number): boolean =>
    /NO\\?_/i.test(line) ||
    (index === lines.length - 1 &&
      (/^\s*[{<]/.test(line) || "NOREPLY".startsWith(lettersOf(line))));
  const cut = lines.findIndex(isUndecided);
  return cut < 0 ? visible : lines.slice(0, cut).join("\n").trimEnd();
}

/** Removes all white space, so that texts that differ only in spacing compare as equal. */
export const withoutSpacing = (text: string): string => text.replace(/\s+/g, "");
