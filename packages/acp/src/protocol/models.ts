import { RequestError } from "@agentclientprotocol/sdk";
import * as z from "zod";
import type { Connection } from "./connection.js";
import { RunFault } from "./failure.js";

const modelOption = z.object({
  id: z.string(),
  category: z.literal("model"),
  currentValue: z.string(),
});

/** The two ways in which an agent tells of a session's model. */
export const modelOfferSchema = z.object({
  configOptions: z.array(modelOption.optional().catch(undefined)).catch([]),
  models: z.object({ currentModelId: z.string() }).optional().catch(undefined),
});

export interface ModelChoice {
  /** Absent if the agent offers no choice. */
  current: string | undefined;
  choose(model: string): Promise<void>;
}

export function modelChoice(
  { ask }: Connection,
  sessionId: string,
  { configOptions, models }: z.infer<typeof modelOfferSchema>,
): ModelChoice {
  const option = configOptions.find(Boolean);
  const set = (model: string): Promise<unknown> =>
    option
      ? ask(
          "session/set_config_option",
          { sessionId, configId: option.id, value: model },
          z.unknown(),
        )
      : ask("session/set_model", { sessionId, modelId: model }, z.unknown());
  const choice: ModelChoice = {
    current: option?.currentValue ?? models?.currentModelId,
    async choose(model): Promise<void> {
      if (model === choice.current) return;
      await set(model).catch((error: unknown) => {
        if (!(error instanceof RequestError)) throw error;
        throw new RunFault("unknown-model", `The agent refused ${model}: ${error.message}`);
      });
      choice.current = model;
    },
  };
  return choice;
}
