import { describeError } from "@turnkeeper/core/adapter";
import type { Dispatcher, fetch } from "undici";
import { withoutWarnings } from "../warnings.js";

const TUNNEL_TIMEOUT_MS = 30_000;

const variable = (name: string): string =>
  (process.env[name.toLowerCase()] || process.env[name] || "").trim();

/** The variable's URL, or "". As for curl, `host:port` means an HTTP proxy. */
function proxyUrl(name: string): string {
  const value = variable(name);
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || (/^https?:/i.test(url) && URL.canParse(url))) return url;
  // The value is not shown, since it may hold a password.
  throw new Error(
    `${name} is not the address of an HTTP proxy. Write it as http://host:port or http://user:password@host:port. SOCKS is not supported.`,
  );
}

/** Sends requests as `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` say. It is `undefined` if no proxy is set. */
export async function proxyDispatcher(): Promise<Dispatcher | undefined> {
  const [httpProxy, httpsProxy] = [proxyUrl("HTTP_PROXY"), proxyUrl("HTTPS_PROXY")];
  if (!httpProxy && !httpsProxy) return undefined;
  // For curl, a name covers its subdomains, with or without a leading dot. undici needs both forms.
  const noProxy = variable("NO_PROXY").replace(/(?:\*?\.)?([^\s,*]+)/g, "$1,.$1");
  const { default: undici } = await import("undici");
  // If a proxy hangs up, undici reconnects at once and for ever, unless the error is a new one.
  function clientFactory(origin: URL, options: object): Dispatcher {
    const pool = new undici.Pool(origin, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
    const open = pool.connect.bind(pool);
    const connect = (tunnel: Parameters<typeof open>[0]): Promise<Dispatcher.ConnectData> =>
      open(tunnel).catch((error: unknown) => {
        const reason = describeError(error) || Object(error).code;
        // From `syscall`, a channel can tell that its request was never sent.
        throw Object.assign(new Error(`the proxy failed: ${reason}`), { syscall: "connect" });
      });
    return Object.assign(pool, { connect });
  }
  const options = { httpProxy, httpsProxy, noProxy, clientFactory };
  return withoutWarnings(() => new undici.EnvHttpProxyAgent(options));
}

/** A `fetch` that goes through the proxy. It is `undefined` if no proxy is set. */
export async function proxyFetch(): Promise<typeof fetch | undefined> {
  const dispatcher = await proxyDispatcher();
  if (!dispatcher) return undefined;
  // Node's own `fetch` is another version of undici, which need not accept this dispatcher.
  const { default: undici } = await import("undici");
  return (url, init) => undici.fetch(url, { ...init, dispatcher });
}
