import { randomUUID } from "node:crypto";
import { parseOptions } from "@turnkeeper/core/adapter";
import { errorDetail } from "@turnkeeper/runner-kit";
import { type AcpOptions, acpOptionsSchema } from "./options.js";
import { secretsOf } from "./process/environment.js";
import { eraseFolder, folderOf } from "./session/folder.js";
import { openSession, resumeMethod } from "./session/open.js";

/** Starts the agent and opens a session, with no call of the model. Resolves to what it found. */
export async function checkAgent(options: AcpOptions): Promise<string> {
  const settings = parseOptions("checkAgent", acpOptionsSchema, options);
  const folder = folderOf(settings, randomUUID());
  try {
    const session = await openSession(
      settings,
      folder,
      { tools: [] },
      new AbortController().signal,
    );
    await session.end();
    const { agentInfo } = session.greeting;
    return [
      `${agentInfo ? `${agentInfo.name} ${agentInfo.version}` : "it"} opens a session`,
      session.model.current && `with ${session.model.current}`,
      !resumeMethod(session.greeting) && "but cannot resume one, so a restart gives a recap",
    ]
      .filter(Boolean)
      .join(", ");
  } catch (error) {
    throw new Error(errorDetail(error, secretsOf(settings)));
  } finally {
    await eraseFolder(folder, undefined);
  }
}
