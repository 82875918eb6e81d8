import type { Action, Platform, RoomView, StepName, View } from "../src/web/view.js";
import { find, setText } from "./dom.js";
import { mountRoom } from "./room.js";

const GONE = "The demo is not running. Start it again with pnpm demo:web.";

const status = find(document, "#bot", HTMLElement);
const rooms = new Map<Platform, (room: RoomView) => void>();
const steps = [...document.querySelectorAll<HTMLElement>("[data-step]")].map((root) => ({
  root,
  name: root.dataset.step as StepName,
  button: find(root, "button", HTMLButtonElement),
  result: find(root, ".result", HTMLElement),
}));

/** Sends an action to the server. Resolves to the reason if the server refuses the action. */
async function act(action: Action): Promise<string | undefined> {
  try {
    const response = await fetch("/act", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(action),
    });
    return response.ok ? undefined : await response.text();
  } catch {
    return GONE;
  }
}

function render(view: View): void {
  const { state, pid } = view.bot;
  status.dataset.state = state;
  setText(status, pid === undefined ? `Bot ${state}` : `Bot ${state}, pid ${pid}`);
  setText(
    find(document, "#model", HTMLElement),
    view.scripted
      ? "The model is a script. It understands nothing, and quotes what its request holds."
      : "The model is real, on your own account, so its requests are not shown.",
  );

  for (const room of view.rooms) {
    const { platform } = room;
    const update = rooms.get(platform) ?? mountRoom(room, act);
    rooms.set(platform, update);
    update(room);
  }

  const paid = (invoice: number): number => view.ledger.filter((it) => it === invoice).length;
  const ledger = [...new Set(view.ledger)].map((it) => `invoice ${it}: paid ${paid(it)}×`);
  setText(find(document, "#ledger", HTMLElement), ledger.join("\n"));
  setText(find(document, "#chart", HTMLElement), view.steps.bill?.chart?.join("\n") ?? "");

  const isBusy = Object.values(view.steps).some((step) => step.state === "running");
  const next = isBusy ? undefined : steps.find(({ name }) => !view.steps[name]);
  for (const step of steps) {
    const result = view.steps[step.name];
    const hasEnded = step.root.dataset.state === "running" && result?.state !== "running";
    step.root.dataset.state = result?.state ?? (step === next ? "next" : "");
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    step.button.setAttribute("aria-disabled", String(isBusy));
    if (result) setText(step.result, result.text);
    if (hasEnded && step.button === document.activeElement)
      step.root.scrollIntoView({ block: "nearest" });
  }
}

for (const { name, button, result } of steps) {
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    const refusal = await act({ type: "step", name });
    if (refusal !== undefined) setText(result, refusal);
  });
}

const views = new EventSource("/view");
views.addEventListener("message", ({ data }: MessageEvent<string>) => render(JSON.parse(data)));
views.addEventListener("error", () => {
  status.dataset.state = "down";
  setText(status, GONE);
});
