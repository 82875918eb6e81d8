const TOKEN = "NO_REPLY";
const AS_JSON = /^\{\s*"\w+"\s*:\s*"NO_REPLY"\s*\}$/i;
const ONLY_TOKENS = /^(?:NOREPLY)+$/;
const FENCED = /^```\w*\n([^`]{1,80})\n```$/;
const THINKING = /^<(think|thinking|thought)>/i;

function isSilence(text: string): boolean {
  if (AS_JSON.test(text)) return true;
  const marked = text.replaceAll("\\", "").toUpperCase();
  return marked.includes(TOKEN) && ONLY_TOKENS.test(marked.replace(/[^\p{L}\p{N}]/gu, ""));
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

/** What a chat may see of the model's text: no thinking and no silence token. It may be empty. */
export function visibleText(text: string): string {
  const spoken = withoutThinking(text.trim());
  if (isSilence(FENCED.exec(spoken)?.[1]?.trim() ?? spoken)) return "";
  const lines = spoken.split("\n");
  const last = lines.findLastIndex((line) => line.trim() !== "" && !isSilence(line.trim()));
  return lines
    .slice(0, last + 1)
    .join("\n")
    .trimEnd();
}

/** The same for unfinished text, whose last line may yet turn out to be a token or a tag. */
export function visibleDraft(text: string): string {
  const visible = visibleText(text);
  const cut = visible.lastIndexOf("\n") + 1;
  const line = visible.slice(cut);
  const letters = line.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  const undecided = "NOREPLY".startsWith(letters) || /^\s*[{<`]/.test(line);
  if (!undecided) return visible;
  const settled = visible.slice(0, cut).trimEnd();
  return /^(?:\{|```\w*)$/.test(settled) ? "" : visibleText(settled);
}

/** Two texts say the same if they differ in spacing alone. */
export const withoutSpacing = (text: string): string => text.replace(/\s+/g, "");
