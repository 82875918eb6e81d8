import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  mode: "Mode: {mode}. Change it with `/mode ask`, `/mode edits`, `/mode plan` or `/mode default`.",
  rules:
    "Always allowed here:\n{rules}\n\nTo revoke one, send `/rules revoke ID`, or `/rules revoke all`.",
  networkRule: "connections to {host}",
  noRules: "Nothing is always allowed here, beyond what my operator has set.",
  revoked: "Revoked. I will ask again, from my next turn on.",
};

export type PermissionSettings = NoticesOf<typeof notices>;
