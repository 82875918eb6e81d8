import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  atDesk:
    "This session is now at the desk, in a terminal on {host}. Messages wait until that closes, or until `/stop` brings the session back.",
  waitsForDesk:
    "The session is at the desk, in a terminal on {host}, so your message waits. `/stop` brings the session back.",
  commandWaitsForDesk:
    "`/{command}` waits, because the session is at the desk, in a terminal on {host}. `/stop` brings the session back.",
  deskRecalled: "I am closing the terminal, and go on here.",
  deskElsewhere:
    "The terminal is on another machine, {host}, so I cannot close it or read it. I go on from a recap, and learn what was said there when it closes.",
};

export type DeskSettings = NoticesOf<typeof notices>;
