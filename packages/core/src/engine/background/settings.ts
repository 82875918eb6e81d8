import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  backgroundLost:
    "My work in the background was cut short: {tasks}. Ask me if you want it run again.",
};

export type BackgroundSettings = NoticesOf<typeof notices>;
