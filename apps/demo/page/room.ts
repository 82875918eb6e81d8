import type { Action, ChatLine, RoomView, TraceLine, TraceTurn } from "../src/web/view.js";
import { element, find, setLog, setText } from "./dom.js";
import { type Render, rendered } from "./markdown.js";
import { mountMemory } from "./memory.js";

// What people wrote goes into a `bdi`, so that its direction cannot reorder the text around it.

function chatLine(line: ChatLine, render: Render): Element {
  const { from, mention, text, id = "", buttons = [], file } = line;
  const choices = buttons.map((label) => {
    const button = element("button", "", label);
    button.setAttribute("data-post", id);
    return button;
  });
  return element(
    "p",
    from === "bot" ? "line bot" : "line person",
    element("span", "unseen", `${from}: `),
    ...(mention ? [element("span", "mention", `@${mention}`), " "] : []),
    element("bdi", "text", ...(from === "bot" ? render(text) : [text])),
    ...(file ? [element("span", "file", element("span", "bold", file.name), "\n", file.text)] : []),
    ...(choices.length > 0 ? [element("span", "choices", ...choices)] : []),
  );
}

const row = ({ label, text, tone }: TraceLine): Element =>
  element("div", tone, element("dt", "", label), element("dd", "", element("bdi", "", text)));

function traceTurn({ title, about, lines }: TraceTurn): Element {
  const heading = element("h4", "", title, " ", element("bdi", "", about));
  return element("div", "turn", heading, element("dl", "", ...lines.map(row)));
}

/** Adds a platform's row to the page, and gives the function that keeps it up to date. */
export function mountRoom(
  { platform, name }: RoomView,
  act: (action: Action) => Promise<string | undefined>,
): (room: RoomView) => void {
  const template = find(document, "#room", HTMLTemplateElement);
  const root = find(document.importNode(template.content, true), ".room", HTMLElement);
  const part = (selector: string): HTMLElement => find(root, selector, HTMLElement);
  const input = find(root, "form input", HTMLInputElement);

  root.dataset.platform = platform;
  root.setAttribute("aria-label", name);
  setText(part("h2"), `${name} group`);
  for (const node of root.querySelectorAll<HTMLElement>("[data-label]"))
    node.setAttribute("aria-label", String(node.dataset.label).replace("%", name));

  // A keyboard can scroll only an element that can take the focus.
  for (const log of root.querySelectorAll<HTMLElement>(".log")) log.tabIndex = 0;

  let sending: Promise<string | undefined> = Promise.resolve(undefined);
  async function perform(action: Action): Promise<boolean> {
    // One at a time, so that the messages of a burst keep their order.
    sending = sending.then(() => act(action));
    const refusal = await sending;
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

  const render: Render = platform === "discord" ? rendered : (post) => [post];
  const showMemory = mountMemory(part(".memory"), render);
  const raw = find(root, ".request input", HTMLInputElement);
  let request: RoomView["request"];
  function showRequest(): void {
    const lines = request?.lines.map((line) => element("dl", "turn", row(line))) ?? [];
    const shown = request && raw.checked ? [element("p", "file", request.text)] : lines;
    setLog(part(".request .log"), shown);
    setText(part(".request .hint"), request ? `${(request.bytes / 1000).toFixed(1)} KB` : "");
  }
  raw.addEventListener("change", showRequest);

  return (room) => {
    const lines = room.chat.map((line) => chatLine(line, render));
    setLog(part(".chat .log"), lines);
    setLog(part(".trace .log"), room.trace.map(traceTurn));
    request = room.request;
    showRequest();
    showMemory(room.memory);
  };
}
