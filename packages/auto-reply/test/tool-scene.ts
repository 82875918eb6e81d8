import type { ToolResult } from "@turnkeeper/core";
import type { MemoryMessage, RunScript } from "@turnkeeper/testkit";
import { type Scene, startScene } from "./scene.js";

export interface CallingScene extends Scene {
  /** Has a turn in which the model makes this one call and says "Done.", and gives the result. */
  call(tool: string, input: unknown, message?: MemoryMessage): Promise<ToolResult | undefined>;
}

/** A scene whose model calls tools on demand. `otherwise` plays every other run. */
export async function callingScene(
  options: Parameters<typeof startScene>[1] = {},
  otherwise: RunScript = () => "Fine.",
): Promise<CallingScene> {
  let wanted: { tool: string; input: unknown; result?: ToolResult } | undefined;
  const scene = await startScene(async (run) => {
    const call = wanted;
    if (!call) return otherwise(run);
    wanted = undefined;
    call.result = await run.call(call.tool, call.input);
    return "Done.";
  }, options);
  const call: CallingScene["call"] = async (tool, input, message) => {
    const made: typeof wanted = { tool, input };
    wanted = made;
    await scene.say("Do it", message);
    return made.result;
  };
  return Object.assign(scene, { call });
}
