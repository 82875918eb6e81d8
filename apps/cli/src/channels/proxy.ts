import type { Dispatcher } from "undici";

const VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"];

/** Sends requests as `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` say. Nothing if no proxy is set. */
export async function proxyDispatcher(): Promise<Dispatcher | undefined> {
  if (!VARIABLES.some((name) => process.env[name])) return undefined;
  const { default: undici } = await import("undici");
  return new undici.EnvHttpProxyAgent();
}
