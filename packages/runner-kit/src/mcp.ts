import type { ToolResult } from "@turnkeeper/core/adapter";

type Content = { type: "text"; text: string } | { type: "image"; mimeType: string; data: string };

/** A tool's result as the `content` that MCP sends. */
export const mcpContent = ({ text, images = [] }: ToolResult): Content[] => [
  { type: "text", text },
  ...images.map(
    ({ mimeType, data }): Content => ({
      type: "image",
      mimeType,
      data: Buffer.from(data).toString("base64"),
    }),
  ),
];
