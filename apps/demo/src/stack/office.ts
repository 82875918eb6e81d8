// The bot's tools, as an MCP server on loopback: one that pays, and one that takes its time.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Changes } from "./changes.js";

export const PAY = "mcp__office__pay";
export const SLOW_JOB = "mcp__office__slow_job";

const JOB_MS = 15_000;

export interface Office {
  /** The config's `claude.mcpServers`. */
  servers: Record<string, unknown>;
  /** The invoice of each payment. The office checks nothing, so a repeated call pays twice. */
  ledger: readonly number[];
  runningJobs(): number;
  /** Ends the slow jobs ahead of their time. */
  finishJobs(): void;
  close(): void;
}

const result = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

export async function openOffice(changes: Changes): Promise<Office> {
  const ledger: number[] = [];
  const jobs = new Set<() => void>();

  function pay({ invoice }: { invoice: number }): CallToolResult {
    ledger.push(invoice);
    changes.notify();
    return result(`Invoice ${invoice} is paid.`);
  }

  function slowJob(): Promise<CallToolResult> {
    return new Promise((resolve) => {
      const timer = setTimeout(finish, JOB_MS);
      function finish(): void {
        clearTimeout(timer);
        jobs.delete(finish);
        resolve(result("The slow job is done."));
      }
      jobs.add(finish);
      changes.notify();
    });
  }

  function finishJobs(): void {
    for (const finish of jobs) finish();
  }

  function tools(): McpServer {
    const server = new McpServer({ name: "office", version: "1" });
    const inputSchema = z.object({ invoice: z.number() });
    server.registerTool("pay", { description: "Pays an invoice in play money.", inputSchema }, pay);
    server.registerTool("slow_job", { description: "Runs the slow job." }, slowJob);
    return server;
  }

  // The path is a secret, so that no web page can reach the tools.
  const path = `/${randomUUID()}`;
  const handle = toNodeHandler(createMcpHandler(tools));
  const http = createServer((request, response) => {
    const { method = "GET", url } = request;
    if (url === path) void handle(Object.assign(request, { method, url }), response);
    else response.writeHead(404).end();
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}${path}`;

  return {
    servers: { office: { type: "http", url } },
    ledger,
    runningJobs: () => jobs.size,
    finishJobs,
    close(): void {
      finishJobs();
      http.close().closeAllConnections();
    },
  };
}
