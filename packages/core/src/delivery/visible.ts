const TOKEN = "NO_REPLY";
const AS_JSON = /^\{\s*"\w+"\s*:\s*"NO_REPLY"\s*\}$/i;
const ONLY_TOKENS = /^(?:NOREPLY)+$/;
const FENCED = /^```\w*\n([^`]{1,80})\n```$/;
const AFTER_A_SENTENCE = /(?<=[.!?]) {1,3}[*`]{0,3}NO\\?_REPLY[*`.]{0,4}$/;
const INK = /[^\s\p{Cc}\p{Cf}\u2800]/u;
const LONGEST_WRAPPED_TOKEN = 100;
const THINKING = /^\s*<(think|thinking|thought)>/i;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();

function isSilence(text: string): boolean {
  if (AS_JSON.test(text)) return true;
  const marked = text.replaceAll("\\", "").toUpperCase();
  return marked.includes(TOKEN) && ONLY_TOKENS.test(lettersOf(marked));
}

/** Some models write their thinking in a tag that starts a line. Code, and talk of such tags, stay. */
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

const isSpeech = (line: string): boolean => INK.test(line) && !isSilence(line.trim());

/** What a chat may see of the model's text: no thinking and no silence token. It may be empty. */
export function visibleText(text: string): string {
  const spoken = withoutThinking(text);
  if (isSilence((FENCED.exec(spoken.trim())?.[1] ?? spoken).trim())) return "";
  const lines = spoken.split("\n");
  const speech = lines
    .slice(lines.findIndex(isSpeech), lines.findLastIndex(isSpeech) + 1)
    .join("\n");
  // Four spaces or more begin a code block.
  return speech
    .replace(/^ {1,3}(?! )/, "")
    .trimEnd()
    .replace(AFTER_A_SENTENCE, "");
}

/** The same for unfinished text. A preview leaves out whatever may yet become a token or a tag. */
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

/** Two texts say the same if they differ in spacing alone. */
export const withoutSpacing = (text: string): string => text.replace(/\s+/g, "");
