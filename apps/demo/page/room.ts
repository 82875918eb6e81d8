import type { ChatLine, RoomView, TraceTurn } from "../src/web/view.js";
import { element, find, setLog, setText } from "./dom.js";

function chatLine({ from, mention, text }: ChatLine): Element {
  return element(
    "p",
    from === "bot" ? "line bot" : "line person",
    element("span", "unseen", `${from}: `),
    ...(mention ? [element("span", "mention", `@${mention}`), " "] : []),
    element("span", "text", text),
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
  say: (text: string) => Promise<string | undefined>,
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

  // Only what can take the focus can be scrolled by keyboard.
  for (const log of root.querySelectorAll<HTMLElement>(".log")) log.tabIndex = 0;

  part("form").addEventListener("submit", async (event: Event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    const refusal = await say(text);
    if (refusal !== undefined) input.value ||= text;
    setText(part(".refusal"), refusal ?? "");
  });
  find(document, "#rooms", HTMLElement).append(root);

  return ({ chat, trace, memory }) => {
    setLog(part(".chat .log"), chat.map(chatLine));
    setLog(part(".trace .log"), trace.map(traceTurn));
    setLog(part(".memory .log"), memory?.text.trimEnd().split("\n").map(memoryLine) ?? []);
    setText(part(".memory .hint"), memory?.path.split(/[\\/]/).at(-1) ?? "");
  };
}
