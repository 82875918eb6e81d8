import type { SendOutcome } from "@turnkeeper/core/adapter";

export type SendFailure = Exclude<SendOutcome, { outcome: "sent" }>;

/** The codes of a failed name lookup, connection or TLS handshake. */
const NOT_CONNECTED_CODE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT|CERT|UNABLE_TO_VERIFY|PRX_TLS|EPROTO|WRONG_VERSION/;
/** Where only the message tells: a proxy that opens no tunnel, a cut handshake, and node-fetch. */
const NOT_CONNECTED_MESSAGE =
  /^Proxy response \(\d+\)|before secure TLS connection|reason: connect E[A-Z]+/;

/**
 * Whether the error of an HTTP client proves that the request never left. The outcome of a send is
 * then `later`. After any other network error the post may have arrived, so it is `unknown`.
 */
export function neverConnected(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverConnected);
  if (!(error instanceof Error)) return false;
  const { syscall, code = "", message, cause } = error as NodeJS.ErrnoException;
  if (syscall === "connect" || syscall === "getaddrinfo") return true;
  return (
    NOT_CONNECTED_CODE.test(code) || NOT_CONNECTED_MESSAGE.test(message) || neverConnected(cause)
  );
}
