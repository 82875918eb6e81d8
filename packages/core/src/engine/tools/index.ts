// The model's tools. Each is a row, whether it is a feature's or a user's.

import type { ToolRow } from "../tool.js";
import { messageTool } from "./message.js";
import { recallTool } from "./recall.js";

export const tools: readonly ToolRow[] = [messageTool, recallTool];
