import type { Action, ChatLine, RoomView, TraceTurn } from "../src/web/view.js";
import { element, find, setLog, setText } from "./dom.js";

/** Discord keeps a post as Markdown, so the page renders the post's bold and code. */
function styled(text: string): (Element | string)[] {
  return text.split(/(\*\*[^*\n]+\*\*|`[^`\n]+`)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("`")
      ? element("code", "", piece.slice(1, -1))
      : element("span", "bold", piece.slice(2, -2));
  });
}

function chatLine({ from, mention, text, post = "", buttons = [], file }: ChatLine): Element {
  const choices = buttons.map((label) => {
    const button = element("button", "", label);
    button.setAttribute("data-post", post);
    return button;
  });
  return element(
    "p",
    from === "bot" ? "line bot" : "line person",
    element("span", "unseen", `${from}: `),
    ...(mention ? [element("span", "mention", `@${mention}`), " "] : []),
    element("span", "text", ...(from === "bot" ? styled(text) : [text])),
    ...(file ? [element("span", "file", element("span", "bold", file.name), "\n", file.text)] : []),
    ...(choices.length > 0 ? [element("span", "choices", ...choices)] : []),
  );
}

function traceTurn({ title, about, lines }: TraceTurn): Element {
  const rows = lines.map(({ label, text, tone }) =>
    element("div", tone, element("dt", "", label), element("dd", "", text)),
  );
  const heading = element("h4", "", title, " ", element("span", "", about));
  return element("div", "turn", heading, element("dl", "", ...rows));
}

function memoryLine(text: string): Element {
  const [speaker = ""] = /^(user|assistant)\b[^:]*:/.exec(text) ?? [];
  const rest = text.slice(speaker.length);
  return element("p", "record", element("span", "speaker", speaker), rest);
}

/** Adds a platform's row to the page, and gives the function that keeps it up to date. */
export function mountRoom(
  { platform, name }: RoomView,
  act: (action: Action) => Promise<string | undefined>,
): (room: RoomView) => void {
  const template = find(document, "#room", HTMLTemplateElement);
  const root = find(document.importNode(template.content, true), ".room", HTMLElement);
  const part = (selector: string): HTMLElement => find(root, selector, HTMLElement);
  const input = find(root, "input", HTMLInputElement);

  root.dataset.platform = platform;
  root.setAttribute("aria-label", name);
  setText(part("h2"), `${name} group`);
  for (const node of root.querySelectorAll<HTMLElement>("[data-label]"))
    node.setAttribute("aria-label", String(node.dataset.label).replace("%", name));

  // A keyboard can scroll only an element that can take the focus.
  for (const log of root.querySelectorAll<HTMLElement>(".log")) log.tabIndex = 0;

  async function perform(action: Action): Promise<boolean> {
    const refusal = await act(action);
    setText(part(".refusal"), refusal ?? "");
    return refusal === undefined;
  }

  part("form").addEventListener("submit", async (event: Event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    if (!(await perform({ type: "say", platform, text }))) input.value ||= text;
  });
  root.addEventListener("click", ({ target }: Event) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { post, say } = target.dataset;
    if (say) void perform({ type: "say", platform, text: say });
    if (post) void perform({ type: "press", platform, post, label: target.textContent ?? "" });
  });
  find(document, "#rooms", HTMLElement).append(root);

  return ({ chat, trace, memory }) => {
    setLog(part(".chat .log"), chat.map(chatLine));
    setLog(part(".trace .log"), trace.map(traceTurn));
    setLog(part(".memory .log"), memory?.text.trimEnd().split("\n").map(memoryLine) ?? []);
    setText(part(".memory .hint"), memory?.path.split(/[\\/]/).at(-1) ?? "");
  };
}
