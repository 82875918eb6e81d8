import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

// Stricter than marked's own pattern, which takes minutes over 20 kB of `[a](`.
const LINK =
  /^!?\[((?:[^[\]\\\n]|\\.|\[[^[\]\n]*\]){0,1000})\]\(((?:[^\s()]|\([^\s()]*\)){1,4000})(?: "([^"\n]*)")?\)/;

/** marked searches the rest of a paragraph from each mark, so its work is marks times length. */
const MAX_PARAGRAPH_WORK = 1_000_000;

/** Markdown as a chat needs it: HTML and link definitions are just text. */
class ChatTokenizer extends Tokenizer {
  override html(): undefined {}
  override tag(): undefined {}
  override def(): undefined {}
  override reflink(): undefined {}
  override autolink(): undefined {}

  override link(source: string): Tokens.Link | undefined {
    const [raw, text = "", href = "", title] = LINK.exec(source) ?? [];
    if (raw === undefined) return undefined;
    return { type: "link", raw, text, href, title, tokens: this.lexer.inlineTokens(text) };
  }
}

class ChatLexer extends Lexer {
  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    const marks = source.match(/[*_~[]+/g)?.length ?? 0;
    if (marks * source.length <= MAX_PARAGRAPH_WORK) return super.inlineTokens(source, tokens);
    tokens.push({ type: "text", raw: source, text: source });
    return tokens;
  }
}

export function lex(markdown: string): Token[] {
  return new ChatLexer({ gfm: true, tokenizer: new ChatTokenizer() }).lex(markdown);
}
