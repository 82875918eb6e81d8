// Both of these load undici 7, which becomes the process's global dispatcher if there is none yet.
// discord.js cannot upload through that one. So this file is loaded at the first request, when the
// program's own imports have run.
export { SocketModeClient } from "@slack/socket-mode";
export { fetch } from "undici";
