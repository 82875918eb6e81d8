import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  restored:
    "I was restored from a backup of {time}. I have not carried out what was waiting, was asked or fell due since then, because it may have been done already. Ask again if you still need it.",
};

export type RestoreSettings = NoticesOf<typeof notices>;
