import { scriptedRunner } from "../in-process/index.js";
import { describeRunner } from "./runner.js";

describeRunner("scriptedRunner", (model) => {
  let runs = 0;
  const runner = scriptedRunner(async (run) => {
    let history = [...run.history.map(({ text }) => text), run.input].join("\n");
    for (let toolResult: string | undefined; ; ) {
      const { text, next } = model({ history, toolResult });
      if (!next) return text;
      if (text) run.write(text);
      if (next === "fail") return { outcome: "failed", failure: "bad-request" };
      if (next === "wait") await run.wait();
      else if (next === "own-tool") {
        run.activity("Bash");
        toolResult = (await run.perform("Bash", {}, { permission: true, effect: () => runs++ }))
          .result;
      } else toolResult = (await run.call(next.call, next.input)).text;
      history += (await run.step()) ?? "";
    }
  });
  // Its sessions outlive `close`.
  return { runner, reopen: () => runner, ownTool: "Bash", ownToolRuns: () => runs, steers: true };
});
