import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  backgroundLost:
    "My work in the background was cut short: {tasks}. Ask me if you want it run again.",
  backgroundStopped: "Stopped the work in the background.",
  backgroundWork: "In the background: {tasks}",
};

export type BackgroundSettings = NoticesOf<typeof notices>;
