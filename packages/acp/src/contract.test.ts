import { describeRunner } from "../../testkit/src/contracts/runner.js";
import { stage } from "../test/stage.js";

describeRunner("acp", async (model) => {
  const t = await stage(({ history, toolResult }) => {
    const { text, next } = model({ history, toolResult });
    if (next === "wait") return undefined;
    if (next === "fail") return { error: { code: 400, message: "No." } };
    if (next === "own-tool") return { text, own: {} };
    return { text, call: next && { name: next.call, arguments: next.input } };
  });
  // The protocol can neither hold a call's result nor steer a turn, so those parts are left out.
  return { runner: t.runner(), reopen: t.runner, ownTool: "execute" };
});
