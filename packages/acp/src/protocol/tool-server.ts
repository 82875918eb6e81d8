// Serves the request's tools to one session, over MCP on loopback. Every program on the machine
// can reach that port, so each request must carry the session's secret.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { McpServer } from "@agentclientprotocol/sdk";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type CallToolResult, createMcpHandler, Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Tool, ToolResult } from "@turnkeeper/core/adapter";
import { mcpContent } from "@turnkeeper/runner-kit";

export const CHAT_SERVER = "chat";

export interface ToolServer {
  /** How an agent reaches the server: directly if it speaks MCP over HTTP, and else through stdio. */
  address(speaksHttp: boolean): McpServer;
  close(): void;
}

/** A call may wait for a person's approval, and clients give up on a call that shows no progress. */
const PROGRESS_MS = 15_000;

/** A program for Node that joins its stdin and stdout to this server. */
const STDIO_BRIDGE = `
const { CHAT_URL, CHAT_AUTHORIZATION: authorization } = process.env;
require("node:http")
  .get(CHAT_URL, { headers: { connection: "upgrade", upgrade: "mcp", authorization } })
  .on("upgrade", (_, socket) => process.stdin.pipe(socket).on("close", () => process.exit()).pipe(process.stdout));
`;

const toResult = (result: ToolResult): CallToolResult => ({
  content: mcpContent(result),
  isError: result.isError ?? false,
});

type CallTool = (name: string, input: unknown) => Promise<ToolResult>;

function mcpServer(tools: readonly Tool[], callTool: CallTool): Server {
  const server = new Server({ name: CHAT_SERVER, version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: "object" as const },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    if (!tools.some(({ name }) => name === params.name))
      return toResult({ text: "There is no such tool.", isError: true });
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    const timer = setInterval(() => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++progress };
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
    }, PROGRESS_MS);
    return callTool(params.name, params.arguments ?? {})
      .then(toResult)
      .finally(() => clearInterval(timer));
  });
  return server;
}

export async function serveTools(tools: readonly Tool[], callTool: CallTool): Promise<ToolServer> {
  const authorization = `Bearer ${randomBytes(32).toString("base64url")}`;
  function isAuthorized({ headers }: IncomingMessage): boolean {
    const [given, expected] = [
      Buffer.from(headers.authorization ?? ""),
      Buffer.from(authorization),
    ];
    return given.length === expected.length && timingSafeEqual(given, expected);
  }

  const handle = toNodeHandler(createMcpHandler(() => mcpServer(tools, callTool)));
  const http = createServer((request, response) => {
    const { method = "GET", url = "/" } = request;
    if (isAuthorized(request)) void handle(Object.assign(request, { method, url }), response);
    else response.writeHead(401).end();
  });
  http.on("upgrade", (request, socket) => {
    socket.on("error", () => {}).on("end", () => socket.destroy());
    if (!isAuthorized(request)) return void socket.end("HTTP/1.1 401 Unauthorized\r\n\r\n");
    socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: mcp\r\n\r\n");
    void mcpServer(tools, callTool).connect(new StdioServerTransport(socket, socket));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;

  return {
    address: (speaksHttp) =>
      speaksHttp
        ? {
            type: "http",
            name: CHAT_SERVER,
            url,
            headers: [{ name: "Authorization", value: authorization }],
          }
        : {
            name: CHAT_SERVER,
            command: process.execPath,
            args: ["--input-type=commonjs", "--eval", STDIO_BRIDGE],
            env: [
              { name: "CHAT_URL", value: url },
              { name: "CHAT_AUTHORIZATION", value: authorization },
            ],
          },
    close: () => http.close().closeAllConnections(),
  };
}
