import { unescape as unescapeUrl } from "node:querystring";

// One URL serves the `pg` driver and PostgreSQL's own tools, which use libpq. The two read its TLS
// parameters differently, so each gets a URL that means to it what the original means to libpq.

/** Changes a URL's parameters. `URL` cannot do that, since it refuses the URL of a Unix socket. */
function withParameters(url: string, change: (parameters: URLSearchParams) => void): string {
  const [address = "", query] = url.split(/\?(.*)/);
  const parameters = new URLSearchParams(query);
  change(parameters);
  // libpq does not read a plus sign as a space.
  return parameters.size > 0 ? `${address}?${`${parameters}`.replaceAll("+", "%20")}` : address;
}

export const urlForDriver = (url: string): string =>
  withParameters(url, (parameters) => {
    // The driver would look for a file of this name. It trusts the public authorities by default.
    if (parameters.get("sslrootcert") === "system") {
      parameters.delete("sslrootcert");
      parameters.set("sslmode", "verify-full");
    }
    // The driver reads these modes as `verify-full`, which a provider's private authority fails.
    const mode = parameters.get("sslmode");
    const verifiesIssuer = mode === "verify-ca" && parameters.has("sslrootcert");
    if (mode === "require" || mode === "prefer" || verifiesIssuer)
      parameters.set("uselibpqcompat", "true");
  });

/** The result has no password, because every user can read a program's arguments. */
export const urlForTools = (url: string): string =>
  withParameters(url.replace(/^([^/]+\/\/[^:/?]*):[^/?]*@/, "$1@"), (parameters) => {
    parameters.delete("password");
    // These two are the driver's own, and libpq refuses them.
    parameters.delete("uselibpqcompat");
    if (parameters.get("sslmode") === "no-verify") parameters.set("sslmode", "require");
  });

export function passwordOf(url: string): string {
  const { password, searchParams } = new URL(url.replace("@/", "@host/"));
  return searchParams.get("password") ?? unescapeUrl(password);
}

/** The texts that must never appear in an error. */
export function secretsOf(url: string): string[] {
  const { password } = new URL(url.replace("@/", "@host/"));
  return [url, password, unescapeUrl(password), passwordOf(url)];
}
