import { setMaxListeners } from "node:events";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { badRequest, Refusal, read } from "./rules.js";
import type { Wire } from "./types.js";

/** The updates that the bot has not confirmed, and the two ways by which it gets them. */
export interface Updates {
  /** A webhook gets the updates of one `lane` one at a time, in order. */
  push(fields: Wire, lane: string): void;
  getUpdates(payload: Wire, response: ServerResponse): Promise<Wire[]>;
  setWebhook(payload: Wire): true;
  getWebhookInfo(): Wire;
  unconfirmed(): number;
  webhook(): string | undefined;
  listening(): boolean;
  close(): void;
}

interface Webhook {
  url: string;
  secret: string | undefined;
  busyLanes: Set<string>;
  removed: AbortController;
  lastError?: Wire;
}

const CONNECTIONS = 40;

const allowedSchema = z.array(z.string()).optional();
const pollSchema = z.object({
  offset: z.int().default(0),
  limit: z.int().min(1).max(100).catch(100),
  timeout: z.int().default(0),
  allowed_updates: allowedSchema,
});
const webhookSchema = z.object({
  url: z.string().default(""),
  secret_token: z.string().optional(),
  allowed_updates: allowedSchema,
  drop_pending_updates: z.boolean().optional(),
});

const isLoopback = (url: string): boolean =>
  ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname);

export function createUpdates(changed: () => void): Updates {
  const pending = new Map<number, { update: Wire; lane: string }>();
  let lastId = 1000;
  let allowed: string[] = [];
  let webhook: Webhook | undefined;
  let endPoll: ((refusal?: Refusal) => void) | undefined;

  function oldest(limit: number): Wire[] {
    const updates: Wire[] = [];
    for (const { update } of pending.values()) if (updates.push(update) === limit) break;
    return updates;
  }

  function pump(): void {
    const hook = webhook;
    if (!hook) return;
    for (const [id, { update, lane }] of pending) {
      if (hook.busyLanes.size >= CONNECTIONS) return;
      if (hook.busyLanes.has(lane)) continue;
      hook.busyLanes.add(lane);
      void deliver(hook, update).then((taken) => {
        if (taken) pending.delete(id);
        hook.busyLanes.delete(lane);
        changed();
        pump();
      });
    }
  }

  /** Retries as Telegram does, at once and then with doubling waits, on a far shorter scale. */
  async function deliver(hook: Webhook, update: Wire): Promise<boolean> {
    const { signal } = hook.removed;
    for (let wait = 0; !signal.aborted; wait = Math.min(1000, wait * 2 || 25)) {
      if (wait > 0) await sleep(wait, undefined, { ref: false });
      const failure = await post(hook, update).catch(() => "Connection refused");
      if (!failure) return true;
      hook.lastError = {
        last_error_date: Math.floor(Date.now() / 1000),
        last_error_message: failure,
      };
      changed();
    }
    return false;
  }

  return {
    push(fields: Wire, lane: string): void {
      if (allowed.length > 0 && !allowed.some((kind) => kind in fields)) return;
      lastId += 1;
      pending.set(lastId, { update: { update_id: lastId, ...fields }, lane });
      endPoll?.();
      pump();
      changed();
    },

    async getUpdates(payload: Wire, response: ServerResponse): Promise<Wire[]> {
      const { offset, limit, timeout, allowed_updates } = read(pollSchema, payload);
      if (webhook) {
        throw new Refusal(
          409,
          "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      }
      endPoll?.(
        new Refusal(
          409,
          "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
        ),
      );
      allowed = allowed_updates ?? allowed;
      for (const id of pending.keys()) {
        if (id >= (offset < 0 ? lastId + 1 + offset : offset)) break;
        pending.delete(id);
      }
      if (pending.size > 0 || timeout <= 0 || response.destroyed) return oldest(limit);
      await new Promise<void>((resolve, reject) => {
        const timer = setTimeout(() => end(), timeout * 1000);
        const end = (refusal?: Refusal): void => {
          if (endPoll !== end) return;
          endPoll = undefined;
          clearTimeout(timer);
          if (refusal) reject(refusal);
          else resolve();
        };
        endPoll = end;
        response.once("close", () => end());
        changed();
      });
      return oldest(limit);
    },

    setWebhook(payload: Wire): true {
      const { url, secret_token: secret, ...rest } = read(webhookSchema, payload);
      if (url && !URL.canParse(url)) throw badRequest("invalid webhook URL specified");
      if (url && !url.startsWith("https:") && !isLoopback(url)) {
        throw badRequest("bad webhook: An HTTPS URL must be provided for webhook");
      }
      if (secret !== undefined && !/^[\w-]{1,256}$/.test(secret)) {
        throw badRequest("secret token contains unallowed characters");
      }
      allowed = rest.allowed_updates ?? allowed;
      if (rest.drop_pending_updates) pending.clear();
      if (url === webhook?.url && secret === webhook.secret) return true;
      webhook?.removed.abort();
      webhook = url
        ? { url, secret, busyLanes: new Set(), removed: new AbortController() }
        : undefined;
      if (!webhook) return true;
      setMaxListeners(CONNECTIONS, webhook.removed.signal);
      endPoll?.(new Refusal(409, "Conflict: terminated by setWebhook request"));
      pump();
      return true;
    },

    getWebhookInfo: (): Wire => ({
      url: webhook?.url ?? "",
      has_custom_certificate: false,
      pending_update_count: pending.size,
      ...webhook?.lastError,
    }),
    unconfirmed: (): number => pending.size,
    webhook: (): string | undefined => webhook?.url,
    listening: (): boolean => webhook !== undefined || endPoll !== undefined,
    close(): void {
      webhook?.removed.abort();
      webhook = undefined;
      endPoll?.();
    },
  };
}

/** Resolves to what went wrong, if anything. */
async function post({ url, secret, removed }: Webhook, update: Wire): Promise<string | undefined> {
  if (!isLoopback(url)) return "Connection timed out";
  // Each request has its own signal, so that no request leaves a listener on the webhook's signal.
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, 10_000);
  removed.signal.addEventListener("abort", abort);
  try {
    removed.signal.throwIfAborted();
    const response = await fetch(url, {
      method: "POST",
      redirect: "manual",
      headers: {
        "content-type": "application/json",
        ...(secret && { "x-telegram-bot-api-secret-token": secret }),
      },
      body: JSON.stringify(update),
      signal: request.signal,
    });
    await response.arrayBuffer();
    if (response.ok) return undefined;
    return `Wrong response from the webhook: ${response.status} ${response.statusText}`;
  } finally {
    clearTimeout(timer);
    removed.signal.removeEventListener("abort", abort);
  }
}
