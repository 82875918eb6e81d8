import type { MemoryFile } from "../src/web/view.js";
import { element, find, setLog } from "./dom.js";
import type { Render } from "./markdown.js";

function record(text: string): Element {
  const [speaker = ""] = /^(user|assistant)\b[^:]*:/.exec(text) ?? [];
  const rest = element("bdi", "", text.slice(speaker.length));
  return element("p", "record", element("span", "speaker", speaker), rest);
}

function fileLines({ text, inChat, inFile, leftOut }: MemoryFile, render: Render): Element[] {
  return [
    ...text.trimEnd().split("\n").map(record),
    element("p", "count", `Messages: ${inFile} in this file, ${inChat} in the chat.`),
    ...leftOut.map(({ kind, text }) =>
      element(
        "p",
        "left-out",
        `The file does not keep this ${kind}: `,
        element("bdi", "", ...render(text)),
      ),
    ),
  ];
}

/** Shows the chosen memory file, or the newest when one is added. Gives the function that updates it. */
export function mountMemory(pane: HTMLElement, render: Render): (files: MemoryFile[]) => void {
  const select = find(pane, "select", HTMLSelectElement);
  let files: MemoryFile[] = [];

  function show(): void {
    const file = files[select.selectedIndex];
    setLog(find(pane, ".log", HTMLElement), file ? fileLines(file, render) : []);
  }
  select.addEventListener("change", show);

  return (latest) => {
    if (latest.length !== files.length) {
      select.replaceChildren(...latest.map(({ name }) => new Option(name)));
      select.selectedIndex = latest.length - 1;
    }
    files = latest;
    select.hidden = files.length === 0;
    show();
  };
}
