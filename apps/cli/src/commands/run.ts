import type { Reporter } from "@turnkeeper/core";
import { configuredChannels } from "../channels/configured.js";
import { loadConfig } from "../config/load.js";
import { createLog } from "../log.js";
import type { Monitor } from "../monitor.js";
import { createReplies, openStore } from "../wiring.js";

export async function run(options: { config: string; monitorPort?: number }): Promise<void> {
  const config = loadConfig(options.config, { channels: true });
  const log = createLog(config);
  let monitor: Monitor | undefined;
  const report: Reporter = (event) => {
    log(event);
    monitor?.observe(event);
  };
  const replies = createReplies(config, await openStore(config), report);

  const port = options.monitorPort ?? config.monitor?.port;
  if (port !== undefined) {
    const { startMonitor } = await import("../monitor.js");
    monitor = await startMonitor(
      { host: config.monitor?.host ?? "127.0.0.1", port },
      replies.health,
    );
  }

  let stopping = false;
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        stopping = true;
        report({
          level: "info",
          event: "stopping",
          message: `${signal}: finishing running turns. Send it again to stop them now.`,
        });
        resolve(replies.close());
      });
    }
  });

  async function start(): Promise<void> {
    await Promise.all(
      configuredChannels(config).map(async (channel) => replies.attach((await channel).create())),
    );
    report({
      level: "info",
      event: "started",
      message: "turnkeeper is running",
      detail: { monitor: monitor?.url },
    });
  }

  try {
    await Promise.race([start(), signalled]);
    await signalled;
  } catch (error) {
    // A start that a signal cut short is no fault.
    if (stopping) return await signalled;
    await replies.close();
    throw error;
  } finally {
    monitor?.close();
  }
}
