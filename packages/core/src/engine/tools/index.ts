// The model's tools. Each is a row, whether it is a feature's or a user's.

import type { ToolRow } from "../kernel/tool.js";
import { messageTool } from "./message.js";
import type { Situation, State } from "./needs.js";

export { limits } from "./settings.js";

export const tools: readonly ToolRow<State, Situation>[] = [messageTool];
