import type { Formatted, Span } from "@turnkeeper/markdown";
import { placesToEscape } from "./escape.js";

/** Shows as nothing, and keeps two marks from being read as one. */
const ZERO_WIDTH_SPACE = "\u200b";
const MARKS = { bold: "**", italic: "*", strikethrough: "~~" } as const;

/** Writes a part in Discord's own Markdown, so that it shows with just these styles. */
export function toMarkup(part: Formatted): string {
  const { text, spans } = part;
  const escaped = placesToEscape(part);
  let next = 0;

  function literal(start: number, end: number): string {
    return text
      .slice(start, end)
      .replace(/[-\\(#>*_~`|]/g, (sign, at: number) =>
        escaped.has(start + at) ? `\\${sign}` : sign,
      );
  }

  /** Writes a stretch with the spans that open in it. */
  function write(start: number, end: number): string {
    let markup = "";
    let done = start;
    for (let span = spans[next]; span && span.start < end; span = spans[next]) {
      next++;
      const styled = style(span, text, write(span.start, span.end));
      const touches = span.start === done && done > start && /[*`~]/.test(styled[0] ?? "");
      const joins = touches && markup.endsWith(styled[0] ?? "");
      markup += literal(done, span.start) + (joins ? ZERO_WIDTH_SPACE : "") + styled;
      done = span.end;
    }
    return markup + literal(done, end);
  }

  return write(0, text.length);
}

/** A span with its marks. `inner` is the markup of what it holds. */
function style(span: Span, text: string, inner: string): string {
  const typed = text.slice(span.start, span.end);
  const startsLine = span.start === 0 || text[span.start - 1] === "\n";
  switch (span.type) {
    case "marker":
      return typed.replace("•", "-");
    case "blockquote":
      return inner.replace(/^|(?<=\n)/g, "> ");
    case "heading":
      if (span.level <= 3 && startsLine) return `${"#".repeat(span.level)} ${inner}`;
      return emphasis("**", inner);
    case "pre":
      // Nothing escapes in code, and any three backticks would end it.
      return `\`\`\`${span.language ?? ""}\n${typed.replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`)}\n\`\`\``;
    case "code":
      return code(typed);
    case "link":
      return link(span.url, typed, inner);
    default:
      return emphasis(MARKS[span.type], inner);
  }
}

function emphasis(mark: string, inner: string): string {
  const core = inner.trim();
  // Discord would end the emphasis at a mark in a code span or an address. The text matters more.
  const unescaped = core.replace(/\\./g, "");
  const endsEarly =
    mark === "*" ? unescaped.replaceAll("**", "").includes("*") : unescaped.includes(mark);
  if (core === "" || endsEarly) return inner;
  const lead = inner.length - inner.trimStart().length;
  return inner.slice(0, lead) + mark + core + mark + inner.slice(lead + core.length);
}

function code(typed: string): string {
  if (!typed.includes("`")) return `\`${typed}\``;
  const apart = typed.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`);
  return `\`\`${apart.replace(/^`/, " `").replace(/`$/, "` ")}\`\``;
}

function link(url: string, typed: string, inner: string): string {
  if (typed === url || `${typed}/` === url) return typed;
  const address = /[()\\*]/.test(url) ? `<${url}>` : url;
  // Discord masks no text that looks like an address, and a link's text has no escapes.
  const canMask = !/:\/\/|[\\\n]/.test(inner) && !/[[\]]/.test(inner.replace(/\[[^[\]]*\]/g, ""));
  return canMask ? `[${inner}](${address})` : `${inner} (<${url}>)`;
}
