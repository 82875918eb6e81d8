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

/** Builds formatted text piece by piece. */
export class TextBuilder implements Formatted {
  text = "";
  readonly spans: Span[] = [];
  /**
   * The open styles, innermost last. A style inside the same style has no span, and is `undefined`.
   */
  readonly #open: (Span | undefined)[] = [];
  readonly #types = new Set<Style["type"]>();

  put(text: string, style?: Style): void {
    if (style) this.open(style);
    this.text += text;
    if (style) this.close();
  }

  /**
   * Starts a style. A style that is already open is skipped, as platforms cannot nest one in
   * itself.
   */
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
