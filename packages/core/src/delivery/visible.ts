const TOKEN = "NO_REPLY";
const AS_JSON = /^\{\s*"\w+"\s*:\s*"NO_REPLY"\s*\}$/i;
const ONLY_TOKENS = /^(?:NOREPLY)+$/;
const FENCED = /^```\w*\n([^`]{1,80})\n```$/;
const AFTER_A_SENTENCE = /(?<=[.!?]) {1,3}[*`]{0,3}NO\\?_REPLY[*`.]{0,4}$/;
const LONGEST_WRAPPED_TOKEN = 100;
const THINKING = /^\s*<(think|thinking|thought)>/i;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();

function isSilence(text: string): boolean {
  if (AS_JSON.test(text)) return true;
  const marked = text.replaceAll("\\", "").toUpperCase();
  return marked.includes(TOKEN) && ONLY_TOKENS.test(lettersOf(marked));
}

/** Some models write their thinking as a leading tag. Talk about such tags is left alone. */
function withoutThinking(text: string): string {
  let rest = text;
  for (let open = THINKING.exec(rest); open; open = THINKING.exec(rest)) {
    const close = new RegExp(`</${open[1]}>`, "i").exec(rest);
    rest = close ? rest.slice(close.index + close[0].length).trimStart() : "";
  }
  return rest;
}

const isSpeech = (line: string): boolean => line.trim() !== "" && !isSilence(line.trim());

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
    (index === lines.length - 1 && (/^\s*\{/.test(line) || "NOREPLY".startsWith(lettersOf(line))));
  const cut = lines.findIndex(isUndecided);
  return cut < 0 ? visible : lines.slice(0, cut).join("\n").trimEnd();
}

/** Two texts say the same if they differ in spacing alone. */
export const withoutSpacing = (text: string): string => text.replace(/\s+/g, "");
