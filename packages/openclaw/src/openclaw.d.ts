// The host provides this module. `plugin.ts` checks what it gets.
declare module "openclaw/plugin-sdk/session-store-runtime";
