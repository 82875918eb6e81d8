import { scriptedRunner } from "@turnkeeper/testkit";
import { describe, expect, test, vi } from "vitest";
import { ADA, BOB, DIRECT, finish, MINUTE, pass, startScene } from "../test/scene.js";

describe("a bot with several agents", () => {
  test("gives a chat that changes agent a recap, and does so again when it changes back", async () => {
    const other = scriptedRunner(() => "From the other.");
    const scene = await startScene(() => "From the usual.", { agents: { other } });
    await scene.say("My cat is Miso.");
    await scene.restart({ agent: "other" });
    await scene.say("And my dog is Rex.");
    expect(other.requests).toMatchObject([{ sessionId: undefined }]);
    expect(other.requests[0]?.input).toMatch(/Miso[\s\S]*From the usual[\s\S]*Rex/);

    await scene.restart({ agent: undefined });
    await scene.say("Who are they?");
    expect(scene.runner.requests[1]?.sessionId).toBeUndefined();
    expect(scene.inputs()[1]).toMatch(/Miso[\s\S]*Rex[\s\S]*From the other/);
    expect(scene.texts()).toEqual(["From the usual.", "From the other.", "From the usual."]);
  });

  test("starts no runner that its chats do not use, until one does", async () => {
    const start = vi.fn(async () => {});
    const scene = await startScene(undefined, {
      agents: { other: scriptedRunner(() => "Hello.") },
      agent: "other",
      wrapRunner: (it) => ({ ...it, start }),
    });
    await scene.say("Hi");
    expect(start).not.toHaveBeenCalled();
    scene.replies.reconfigure({});
    await scene.say("Hi again");
    expect(start).toHaveBeenCalledOnce();
    expect(scene.texts()).toEqual(["Hello.", "Fine."]);
  });

  test("keeps a model that /model chose to the agent that it was chosen for", async () => {
    const other = scriptedRunner(() => "Hello.");
    const scene = await startScene(undefined, { agents: { other } });
    await scene.say("/model opus");
    await scene.say("Hi");
    await scene.restart({ agent: "other" });
    await scene.say("Hi again");
    expect([scene.runner.requests[0]?.model, other.requests[0]?.model]).toEqual([
      "opus",
      undefined,
    ]);
  });

  test("names no model of the former agent in /status", async () => {
    const other = scriptedRunner(() => "Hello.");
    const usual = () => ({ outcome: "completed", text: "Hi.", usage: { model: "former" } });
    const scene = await startScene(usual, { agents: { other } });
    for (const text of ["Hi", "/status"]) await scene.say(text);
    await scene.restart({ agent: "other" });
    for (const text of ["/status", "Hi again", "/status"]) await scene.say(text);
    expect(scene.texts().flatMap((text) => /Model: `(\w+)`/.exec(text)?.[1] ?? [])).toEqual([
      "former",
      "default",
      "default",
    ]);
  });

  test("tells the chat of an agent that does not start, and answers once it does", async () => {
    const start = vi.fn(async () => {}).mockRejectedValueOnce(new Error("It is missing."));
    const other = { ...scriptedRunner(() => "Hello."), start };
    const scene = await startScene(undefined, { agents: { other } });
    scene.replies.reconfigure({ agent: "other" });
    await scene.say("Hi");
    await pass(MINUTE);
    expect(scene.texts()).toEqual([expect.stringMatching(/^My agent does not start/), "Hello."]);
    expect(scene.reported("run-failed")).toEqual([expect.stringContaining("It is missing.")]);
  });

  test.each([
    ["bad-request", "The API answered 400.", "the run failed (bad-request): The API answered 400."],
    ["auth", undefined, "the run failed (auth)"],
    ["throws", undefined, "the run failed (crashed): The runner threw (RangeError)."],
  ])(
    "logs a failure (%s) without the older talk that it quotes",
    async (failure, summary, line) => {
      const detail = `Invalid body: {"content":"My diagnosis is measles"}`;
      async function* run() {
        if (failure === "throws") throw new RangeError(detail);
        yield { type: "end", outcome: "failed", failure, detail, summary };
      }
      const scene = await startScene(undefined, { wrapRunner: (it) => ({ ...it, run }) });
      await scene.say("And now?");
      expect(scene.reported("run-failed")[0]).toBe(line);
      expect(JSON.stringify(scene.reports)).not.toMatch(/diagnosis|measles/);
    },
  );

  test("lets only admins start a turn of an unconfined agent", async () => {
    const other = { ...scriptedRunner(() => "Hello."), unconfined: true };
    const channel = { admins: [ADA.id] };
    const scene = await startScene(undefined, { agents: { other }, agent: "other", channel });
    await scene.say("Run this", { sender: BOB });
    await scene.say("Hi");
    expect(other.requests.map(({ conversation }) => conversation)).toEqual([DIRECT]);
  });

  test("refuses a cap beside a chat whose agent's cost is unknown, and an agent that it lacks", async () => {
    const other = { ...scriptedRunner(() => "Hello."), costUnknown: true };
    const channel = { chats: ["ada", { id: "team", agent: "other" }] };
    const scene = await startScene(undefined, { agents: { other }, channel });
    const limits = { usdPerSenderPerDay: 1 };
    const refusal = /usdPerSenderPerDay cannot be kept.*"other"/;
    expect(() => scene.replies.reconfigure({ limits })).toThrow(refusal);
    expect(() => scene.replies.reconfigure({ agent: "nobody" })).toThrow(/no agent "nobody"/);
    await expect(scene.restart({ limits })).rejects.toThrow(refusal);
  });

  test("starts with a cap beside such an agent that no listed chat has, and never runs it", async () => {
    const other = { ...scriptedRunner(() => "Hello."), costUnknown: true };
    const chats = ({ chat }) => (chat === "team" ? { id: chat, agent: "other" } : { id: chat });
    const limits = { usdPerDay: 1 };
    const scene = await startScene(() => "Hi.", { agents: { other }, limits, channel: { chats } });
    const refusal = /usdPerDay cannot be kept.*"other"/;
    expect(() => scene.replies.reconfigure({ limits, agent: "other" })).toThrow(refusal);
    await scene.say("Hi");
    await scene.say("Hi", { chat: "team" });
    expect(scene.texts()).toEqual(["Hi.", expect.stringMatching(/^My agent does not start/)]);
    expect(scene.reported("run-failed")).toEqual([expect.stringMatching(refusal)]);
    expect(other.requests).toEqual([]);
  });

  test("erases a conversation in every agent, also a former one", async () => {
    const [other, former] = [scriptedRunner(() => ""), scriptedRunner(() => "")];
    const scene = await startScene(undefined, { agents: { other }, formerAgents: [former] });
    await scene.say("Hi");
    await finish(scene.replies.forget(DIRECT));
    for (const { forgotten } of [scene.runner, other, former])
      expect(forgotten).toContainEqual({ conversation: DIRECT });
  });
});
