import { trimLines, visibleText } from "../../delivery/visible.js";

const MARKUP = new RegExp(
  [
    "(?<code>```[^]*?(?:```|$)|``[^`\\n]*`[^`\\n]*`[^`\\n]*``|`[^`\\n]*`)",
    String.raw`(?<tag>\[\[[ \t]{0,8}(?:reply_to_current|audio_as_voice|reply_to[ \t]{0,8}:[^\]\n]{1,200})[ \t]{0,8}\]\][ \t]*)`,
    String.raw`(?<media>(?<![^\n])MEDIA:[ \t]?(?:[~.]{0,2}/|https?:|[a-z]:\\)[^\n]*\n?)`,
    String.raw`(?<token><\|im_start\|>assistant\n|<[|｜][\w▁]{1,40}[|｜]>)`,
    String.raw`<(?<open>think|thinking|thought|(?:[|｜]DSML[|｜])?(?:tool_calls?|function_calls?|tool_use_error))(?: [^<>\n]{0,200})?>`,
  ].join("|"),
  "gi",
);
const FINAL = /^<final>([\s\S]*)<\/final>$/i;
/** The words with which a model tells OpenClaw that it has nothing to say. */
const CONTROL_WORD = /^[*_`]{0,3}(?:HEARTBEAT_OK|ANNOUNCE_SKIP|REPLY_SKIP)[*_`.!]{0,4}$/;

/** What OpenClaw stores in place of an answer. */
const PLACEHOLDER =
  /^(?:\[assistant (?:turn failed before producing content|reasoning omitted)\]|\[tool calls omitted\]|The agent run failed before producing a reply\.)$/;

const isMidSentence = (text: string, at: number): boolean =>
  /[^\s.!?>\]] ?["'(]?$/.test(text.slice(Math.max(0, at - 3), at));

/**
 * Removes markup that was meant for a program. Markup in code, or that a sentence mentions, stays.
 */
function withoutMarkup(text: string): string {
  const unclosed = new Set<string>();
  const blockEnd = (name: string, start: number, from: number): number | undefined => {
    const hasPayload =
      !/^th/.test(name) && /^\s*(?:\{|\[|<(?!\/))/.test(text.slice(from, from + 16));
    if (!hasPayload && isMidSentence(text, start)) return undefined;
    const closer = new RegExp(`</${name.replaceAll("|", "\\|")}>`, "gi");
    closer.lastIndex = from;
    if (!unclosed.has(name) && closer.test(text)) return closer.lastIndex;
    unclosed.add(name);
    return hasPayload ? text.length : undefined;
  };
  let result = "";
  let copied = 0;
  MARKUP.lastIndex = 0;
  for (let match = MARKUP.exec(text); match; match = MARKUP.exec(text)) {
    const { code, token, open } = match.groups ?? {};
    const [start, next] = [match.index, MARKUP.lastIndex];
    const isWord =
      /^[ "'(]$/.test(text[start - 1] ?? "") &&
      isMidSentence(text, start) &&
      /^[ "'),.;:?]$/.test(text[next] ?? "");
    if (code || (token && isWord)) continue;
    const end = open ? blockEnd(open.toLowerCase(), start, next) : next;
    if (end === undefined) continue;
    result += text.slice(copied, start);
    copied = end;
    MARKUP.lastIndex = end;
  }
  return result + text.slice(copied);
}

/** What the model said in a block of its text, without thinking, tags and tokens. It may be empty. */
export function spokenByModel(text: string): string {
  const bare = withoutMarkup(text).trim();
  if (PLACEHOLDER.test(bare)) return "";
  const isSpeech = (line: string): boolean => line.trim() !== "" && !CONTROL_WORD.test(line.trim());
  return trimLines(visibleText(FINAL.exec(bare)?.[1] ?? bare), isSpeech).trim();
}
