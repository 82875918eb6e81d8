import type { RunEnd, RunEvent, Runner, RunRequest, Tool } from "@turnkeeper/core/adapter";
import { expect, onTestFinished } from "vitest";

/** What the model is shown when it is called. */
export interface ModelView {
  /** The session's inputs and the model's texts as one text, in order, with the newest input. */
  history: string;
  /** The result of the model's last tool call in this run. For `own-tool`, any text will do. */
  toolResult?: string | undefined;
}

/** What the model does when it is called. */
export interface ModelMove {
  /** A block of text, which comes first. */
  text?: string;
  /**
   * Absent, the run is complete. `call` calls one of the request's tools, and `own-tool` the
   * fixture's `ownTool`; then the model is called again. `wait` never answers. `fail` is an error
   * of the API that is not worth a retry.
   */
  next?: { call: string; input: object } | "own-tool" | "wait" | "fail";
}

export interface RunnerFixture {
  /** Not started yet. The suite starts and closes it. */
  runner: Runner;
  /** A tool of the runner's own that needs permission. Without one, that test is skipped. */
  ownTool?: string;
  /** How many times `ownTool` has run. With it, the runner must report its calls, and hold them. */
  ownToolRuns?(): number;
  /** Whether the runner gives `step` events. Without this, those tests are skipped. */
  steers?: boolean;
  /** Another runner with the same sessions, as after a restart. Without it, that test is skipped. */
  reopen?(): Runner | Promise<Runner>;
  /** Runs after each test, once its runners are closed. */
  close?(): void | Promise<void>;
}

/** Gives a runner with no sessions, whose model does what `model` says. */
export type RunnerSetup = (
  model: (view: ModelView) => ModelMove,
) => RunnerFixture | Promise<RunnerFixture>;

type RunOptions = Partial<RunRequest> & { on?(event: RunEvent): unknown };

export interface Scene {
  fixture: RunnerFixture;
  runner: Runner;
  /** Every call of the model so far. */
  views: ModelView[];
  /** Sets the model's next moves. A function runs when the model is called. After them, it says "ok". */
  plan(...moves: (ModelMove | (() => ModelMove))[]): void;
  request(text: string, more?: Partial<RunRequest>): RunRequest;
  /** Runs to the end, which must come last and only once. */
  run(text: string, options?: RunOptions): Promise<RunEnd & { events: RunEvent[] }>;
  /** Closes the runner, and goes on with the fixture's next. */
  restart(): Promise<void>;
}

const LOOKUP: Tool = {
  name: "lookup",
  description: "Looks up an order.",
  inputSchema: { type: "object", properties: { id: { type: "number" } } },
};

export async function openScene(setup: RunnerSetup): Promise<Scene> {
  const views: ModelView[] = [];
  let moves: Parameters<Scene["plan"]> = [];
  const fixture = await setup((view) => {
    views.push(view);
    const move = moves.shift() ?? { text: "ok" };
    return typeof move === "function" ? move() : move;
  });
  const scene: Scene = {
    fixture,
    runner: fixture.runner,
    views,
    plan(...next: typeof moves): void {
      moves = next;
    },
    request: (text, more) => ({
      conversation: "a",
      systemPrompt: "Be brief.",
      tools: [LOOKUP],
      input: [{ type: "text", text }],
      ...more,
    }),
    async run(text: string, { on, ...more }: RunOptions = {}): ReturnType<Scene["run"]> {
      const events: RunEvent[] = [];
      for await (const event of scene.runner.run(scene.request(text, more))) {
        events.push(event);
        await on?.(event);
      }
      const end = events.pop();
      if (end?.type !== "end") throw new Error("The run's last event is not an end.");
      expect(events.map(({ type }) => type)).not.toContain("end");
      return { ...end, events };
    },
    async restart(): Promise<void> {
      await scene.runner.close();
      scene.runner = (await fixture.reopen?.()) ?? scene.runner;
      await scene.runner.start();
    },
  };
  onTestFinished(async () => {
    await scene.runner.close();
    await fixture.close?.();
  });
  const { systemPrompt, tools } = scene.request("");
  await scene.runner.start({ likely: { systemPrompt, tools } });
  return scene;
}
