import { readdirSync } from "node:fs";
import { describeRunner } from "../../testkit/src/contracts/runner.js";
import { bash, oldestClaude, stage } from "../test/harness.js";

for (const [name, options] of [
  ["claudeCli", {}],
  ["claudeCli on the oldest CLI", { command: oldestClaude() }],
])
  describeRunner(name, async (model) => {
    const t = await stage(({ history, toolResults }) => {
      const { text, next } = model({ history, toolResult: toolResults[0] });
      if (next === "wait") return { fault: "stall" };
      if (next === "fail") return { status: 400, type: "invalid_request_error", message: "No." };
      const call =
        next === "own-tool"
          ? bash(`mktemp ${runs}/XXXXXX`)
          : next && { tool: `mcp__chat__${next.call}`, input: next.input };
      return [text && { text }, call].filter(Boolean);
    });
    const runs = t.folder("runs");
    const reopen = () => t.runner({ ...options, tools: ["Bash"] });
    return {
      runner: reopen(),
      reopen,
      ownTool: "Bash",
      ownToolRuns: () => readdirSync(runs).length,
      steers: true,
    };
  });
