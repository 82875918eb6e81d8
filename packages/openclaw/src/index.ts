import { type PluginApi, register } from "./plugin.js";

export default {
  id: "turnkeeper",
  name: "Turnkeeper memory",
  register(api: PluginApi): void {
    register(api, () => import("openclaw/plugin-sdk/session-store-runtime"));
  },
};
