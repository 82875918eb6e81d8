export type Style =
  | { type: "bold" | "italic" | "strikethrough" | "code" | "blockquote" }
  /** The indentation and the bullet or number that a list puts before a line. */
  | { type: "marker" }
  | { type: "heading"; level: number }
  | { type: "pre"; language?: string }
  | { type: "link"; url: string };

/** A style from `start` up to `end`, in UTF-16 units. */
export type Span = Style & { start: number; end: number };

/** Text as a reader sees it. Its spans nest, and are in the order in which they open. */
export interface Formatted {
  text: string;
  spans: Span[];
}

/** Formatted text that is being written. */
export class Page implements Formatted {
  text = "";
  readonly spans: Span[] = [];
  /** The styles that are open, innermost last. One that adds nothing has no span. */
  readonly #open: (Span | undefined)[] = [];
  readonly #types = new Set<Style["type"]>();

  put(text: string, style?: Style): void {
    if (style) this.open(style);
    this.text += text;
    if (style) this.close();
  }

  /** Neither platform nests a style in itself. */
  open(style: Style): void {
    const at = this.text.length;
    const span = this.#types.has(style.type) ? undefined : { start: at, end: at, ...style };
    if (span) this.spans.push(span);
    this.#open.push(span);
    this.#types.add(style.type);
  }

  close(): void {
    const span = this.#open.pop();
    if (!span) return;
    span.end = this.text.length;
    this.#types.delete(span.type);
  }

  append({ text, spans }: Formatted): void {
    const at = this.text.length;
    for (const span of spans) {
      if (this.#types.has(span.type)) continue;
      this.spans.push({ ...span, start: at + span.start, end: at + span.end });
    }
    this.text += text;
  }
}
