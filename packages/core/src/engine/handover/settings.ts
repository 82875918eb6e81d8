import type { ChatSettings } from "../../chat/settings.js";
import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  handover: "Please take over: {reason}\n\nI stay quiet here until `/unmute`.",
  muted: "I stay quiet here until `/unmute`.",
  unmuted: "I answer here again.",
  muteAlone:
    "Nothing has changed. Send `/mute` or `/unmute` with nothing after it. A mute quiets me, and lasts until `/unmute`.",
};

export type HandoverSettings = NoticesOf<typeof notices> & Pick<ChatSettings, "handover">;
