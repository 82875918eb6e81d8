import type { Reporter } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import { CHANNELS, type ChannelClient, channelsOf, type Platform } from "../channels/table.js";
import { loadConfig } from "../config/load.js";
import { changedRunnerVariables, planReload } from "../config/reload.js";
import type { HttpServer } from "../http.js";
import { createLog } from "../log.js";
import type { Monitor } from "../monitor.js";
import { openStore } from "../store.js";
import { createReplies, settingsOf } from "../wiring.js";

/** `hangUps` yields each SIGHUP. Those that came during the start-up are handled after it. */
export async function run(
  options: { config: string; monitorPort?: number },
  hangUps: AsyncIterable<unknown>,
): Promise<void> {
  // The environment is copied before `.env` is read into it, so that a reload sees that file's edits.
  const environment = { ...process.env };
  let config = loadConfig(options.config, { channels: true });
  // A full disk or a closed pipe loses log lines, and must not end the bot.
  process.stdout.on("error", () => {});
  let log = createLog(config, process.stdout);
  let monitor: Monitor | undefined;
  const report: Reporter = (event) => {
    log(event);
    monitor?.observe(event);
  };
  const store = await openStore(config);
  const replies = await createReplies(config, store, report);

  const port = options.monitorPort ?? config.monitor?.port;
  if (port !== undefined) {
    const { startMonitor } = await import("../monitor.js");
    monitor = await startMonitor(
      { host: config.monitor?.host ?? "127.0.0.1", port },
      replies.health,
    );
  }

  let triggers: HttpServer | undefined;
  let stopping = false;
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        stopping = true;
        triggers?.close();
        report({
          level: "info",
          event: "stopping",
          message: `${signal}: finishing running turns. Send it again to stop them now.`,
        });
        resolve(replies.close());
      });
    }
  });

  const channels = new Map<Platform, ReturnType<ChannelClient["createChannel"]>>();

  function reload(): void {
    const env = { ...environment };
    const fresh = loadConfig(options.config, { channels: true, env });
    const { config: next, needRestart } = planReload(config, fresh);
    needRestart.push(...changedRunnerVariables(process.env, env));
    replies.reconfigure(settingsOf(next));
    for (const [platform, channel] of channels) {
      const { chats = [], admins, blocked } = next[platform] ?? {};
      channel.setAccess({ chats, admins, blocked });
    }
    config = next;
    log = createLog(next, process.stdout);
    const rest = needRestart.length > 0 ? `; these need a restart: ${needRestart.join(", ")}` : "";
    const message = `the config was reloaded${rest}`;
    report({
      level: rest ? "warn" : "info",
      event: "reloaded",
      message,
      detail: { needRestart: needRestart.join(" ") },
    });
  }

  async function reloadOnHangUp(): Promise<void> {
    for await (const _ of hangUps) {
      try {
        if (!stopping) reload();
      } catch (error) {
        const message = `the config was not reloaded, and the old one holds: ${describeError(error)}`;
        report({ level: "error", event: "reload-failed", message });
      }
    }
  }

  async function start(): Promise<void> {
    await Promise.all(
      channelsOf(config).map(async ({ platform, section }) => {
        const channel = (await CHANNELS[platform].loadClient(section)).createChannel();
        channels.set(platform, channel);
        await replies.attach(channel);
      }),
    );
    if (config.triggers) {
      const { startTriggers } = await import("../triggers/server.js");
      triggers = await startTriggers(config.triggers, { config: () => config, store, report });
    }
    report({
      level: "info",
      event: "started",
      message: "turnkeeper is running",
      detail: { monitor: monitor?.url, triggers: triggers?.url },
    });
    void reloadOnHangUp();
  }

  try {
    await Promise.race([start(), signalled]);
    await signalled;
  } catch (error) {
    // Stopping the bot during its start-up makes the start-up fail, which is no error.
    if (stopping) return await signalled;
    await replies.close();
    throw error;
  } finally {
    monitor?.close();
    triggers?.close();
  }
}
