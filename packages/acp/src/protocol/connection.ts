import { setImmediate } from "node:timers/promises";
import {
  type AgentRequestMethod,
  type AgentRequestParamsByMethod,
  client,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import { unlessAborted } from "@turnkeeper/waiting";
import type * as z from "zod";
import type { Child } from "../process/child.js";

/** Takes what the agent sends during a prompt. */
export interface Listener {
  update(update: SessionUpdate): void;
  permit(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
}

/** The Gemini CLI still chooses its model with a method that the protocol has dropped. */
type Requests = Pick<AgentRequestParamsByMethod, AgentRequestMethod> & {
  "session/set_model": { sessionId: string; modelId: string };
};

export interface Connection {
  /**
   * Resolves to the checked answer, after every update that came before it. An error of the agent's
   * is a `RequestError`. After any other error the process has ended.
   */
  ask<Method extends keyof Requests, Answer>(
    method: Method,
    params: Requests[Method],
    schema: z.ZodType<Answer>,
  ): Promise<Answer>;
  cancel(sessionId: string): void;
}

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** Without a listener, what the agent sends is dropped. That is how a loaded session's replay stays unposted. */
export function connect(
  child: Child,
  listenerOf: (session: string) => Listener | undefined,
): Connection {
  const { agent } = client({ name: "turnkeeper" })
    .onNotification("session/update", ({ params }) =>
      listenerOf(params.sessionId)?.update(params.update),
    )
    .onRequest(
      "session/request_permission",
      ({ params }) => listenerOf(params.sessionId)?.permit(params) ?? CANCELLED,
    )
    .connect(child.stream);

  async function ended(cause?: string): Promise<never> {
    throw new Error(`The agent ${await child.end(cause)}.`);
  }

  return {
    async ask(method, params, schema) {
      const answer = await unlessAborted(agent.request<unknown>(method, params), child.gone).then(
        (value) => (value === undefined ? ended() : value),
        (error: unknown) => (error instanceof RequestError ? Promise.reject(error) : ended()),
      );
      // The SDK hands an update to its handler some promises later than it resolves an answer.
      await setImmediate();
      const checked = schema.safeParse(answer ?? {});
      return checked.success ? checked.data : ended(`gave an invalid answer to ${method}`);
    },
    cancel(sessionId): void {
      agent.notify("session/cancel", { sessionId }).catch(() => {});
    },
  };
}
