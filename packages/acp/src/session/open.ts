// Starts a process, and opens one session in it.

import { setTimeout as sleep } from "node:timers/promises";
import { PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
import type { RunRequest, ToolResult } from "@turnkeeper/core/adapter";
import { endLeftovers } from "@turnkeeper/runner-kit";
import * as z from "zod";
import type { Settings } from "../options.js";
import { type Child, spawnChild } from "../process/child.js";
import { buildEnvironment, findProgram, missingProgram } from "../process/environment.js";
import { type Connection, connect, type Listener } from "../protocol/connection.js";
import { RunFault, toFault } from "../protocol/failure.js";
import { type ModelChoice, modelChoice, modelOfferSchema } from "../protocol/models.js";
import { serveTools, type ToolServer } from "../protocol/tool-server.js";
import { type Folder, prepareFolder } from "./folder.js";

const flag = z.coerce.boolean().catch(false);
const flags = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((given) => given ?? {}, z.object(shape));

const greetingSchema = z.object({
  protocolVersion: z.number(),
  agentInfo: z.object({ name: z.string(), version: z.string() }).optional().catch(undefined),
  agentCapabilities: flags({
    loadSession: flag,
    sessionCapabilities: flags({ resume: flag }),
    mcpCapabilities: flags({ http: flag }),
    promptCapabilities: flags({ image: flag, embeddedContext: flag }),
  }),
});
export type Greeting = z.infer<typeof greetingSchema>;

export interface RunListener extends Listener {
  callTool(name: string, input: unknown): Promise<ToolResult>;
}

/** A session in a process of its own. */
export interface Session {
  readonly id: string;
  readonly greeting: Greeting;
  readonly connection: Connection;
  readonly model: ModelChoice;
  /** Set for as long as a prompt is under way. */
  listener?: RunListener | undefined;
  /** Whether the process is alive, and was started with this session, these tools and this zone. */
  suits(request: Opening): boolean;
  end: Child["end"];
}

type Opening = Pick<RunRequest, "sessionId" | "tools" | "timeZone">;

const START_TIMEOUT_MS = 60_000;
/** Some agents answer `session/load` before their replay is over, so a run waits for this much quiet. */
const REPLAY_QUIET_MS = 250;
export const NO_RUN: ToolResult = { text: "The turn is over.", isError: true };

const setupOf = ({ tools, timeZone }: Opening): string => JSON.stringify([tools, timeZone]);

async function greet({ ask }: Connection): Promise<Greeting> {
  const hello = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} };
  const greeting = await ask("initialize", hello, greetingSchema);
  if (greeting.protocolVersion === PROTOCOL_VERSION) return greeting;
  throw new Error(
    `The agent speaks version ${greeting.protocolVersion} of the protocol, and Turnkeeper speaks version ${PROTOCOL_VERSION}.`,
  );
}

/** The method that continues an earlier session, if the agent has one. Resuming replays nothing. */
export function resumeMethod({
  agentCapabilities: { sessionCapabilities, loadSession },
}: Greeting): "session/resume" | "session/load" | undefined {
  if (sessionCapabilities.resume) return "session/resume";
  return loadSession ? "session/load" : undefined;
}

async function beginOrResume(
  { ask }: Connection,
  greeting: Greeting,
  { sessionId, cwd, server }: { sessionId: string | undefined; cwd: string; server: ToolServer },
): Promise<z.infer<typeof modelOfferSchema> & { sessionId: string }> {
  const place = {
    cwd,
    mcpServers: [server.address(greeting.agentCapabilities.mcpCapabilities.http)],
  };
  if (sessionId === undefined)
    return ask("session/new", place, modelOfferSchema.extend({ sessionId: z.string().min(1) }));
  const method = resumeMethod(greeting);
  if (!method) throw new RunFault("session-missing", "The agent cannot resume a session.");
  try {
    return { ...(await ask(method, { ...place, sessionId }, modelOfferSchema)), sessionId };
  } catch {
    // Agents give no common error for a lost session, and this one's words may quote the chat. If the
    // cause is another, the new session that comes next fails too, and tells it.
    throw new RunFault("session-missing", "The agent could not resume the session.");
  }
}

/** Rejects with a `RunFault`, after it has ended the process. */
export async function openSession(
  settings: Settings,
  folder: Folder,
  request: Opening,
  signal: AbortSignal,
): Promise<Session> {
  const program = findProgram(settings);
  if (!program) throw new RunFault("unavailable", missingProgram(settings));
  await endLeftovers([folder.mark]);
  prepareFolder(folder, settings.files);

  let session: Session | undefined;
  let messages = 0;
  const server = await serveTools(
    request.tools,
    async (name, input) => session?.listener?.callTool(name, input) ?? NO_RUN,
  );
  const env = buildEnvironment(settings, folder, request.timeZone);
  const child = spawnChild([program, ...settings.command.slice(1)], folder, env);
  child.gone.addEventListener("abort", server.close);
  const connection = connect(child, (id) => {
    messages += 1;
    return id === session?.id ? session.listener : undefined;
  });
  const tooSlow = `was not ready after ${START_TIMEOUT_MS / 1000} seconds`;
  const timer = setTimeout(() => void child.end(tooSlow), START_TIMEOUT_MS);
  const stop = (): void => void child.end();
  signal.addEventListener("abort", stop);
  try {
    signal.throwIfAborted();
    const greeting = await greet(connection);
    const place = { sessionId: request.sessionId, cwd: folder.work, server };
    const { sessionId: id, ...offer } = await beginOrResume(connection, greeting, place);
    const replays = request.sessionId !== undefined && resumeMethod(greeting) === "session/load";
    for (let before = -1; replays && before !== messages; await sleep(REPLAY_QUIET_MS))
      before = messages;
    const setup = setupOf(request);
    session = {
      id,
      greeting,
      connection,
      model: modelChoice(connection, id, offer),
      suits: (next) => !child.gone.aborted && next.sessionId === id && setupOf(next) === setup,
      end: child.end,
    };
    return session;
  } catch (error) {
    await child.end();
    if (error instanceof RunFault) throw error;
    // No word of the chat has reached this process, so its stderr may go to the log.
    const { failure, message } = toFault(error, "unavailable");
    throw new RunFault(
      failure === "auth" ? failure : "unavailable",
      `${message} ${child.stderr()}`,
    );
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
