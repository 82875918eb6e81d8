#!/usr/bin/env node

import { on } from "node:events";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };

// Node is silent about deprecated calls inside node_modules, but cannot tell that a bundled library
// made one, such as node-fetch's `url.parse`. An operator can do nothing about them.
process.noDeprecation ||= true;

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(text);
}

const program = new Command("turnkeeper")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage.");

const commandWithConfig = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option("-c, --config <file>", "the config file", "turnkeeper.json");

// Each command is imported when it is chosen, so that it loads only the libraries that it needs.
commandWithConfig("init", "write a commented config")
  .addOption(
    new Option("--preset <use>", "what the bot is for (default: asked, or assistant)").choices([
      "assistant",
      "coding",
      "community",
    ]),
  )
  .option("--channel <platform>", "the chat platform (default: asked, or telegram)")
  .option("--workspace <folder>", "the project to work on, for coding")
  .action(async (options) => (await import("./commands/init.js")).init(options));

commandWithConfig("doctor", "check the CLI, the tokens and the data folder")
  .option("--salvage", "first replace a damaged SQLite file by all that can be read of it")
  .action(async (options) => (await import("./commands/doctor.js")).doctor(options));

commandWithConfig("pair", "give a code that makes its sender an admin")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./commands/pair.js")).pair(options));

commandWithConfig("run", "run the bot until SIGINT or SIGTERM; SIGHUP reloads the config")
  .option(
    "--monitor-port <port>",
    "serve /health and /metrics here, whatever the config says",
    parseCount,
  )
  .action(async (options) => {
    // SIGHUP ends a process that does not listen for it, so listen before the slow import.
    const hangUps = on(process, "SIGHUP");
    await (await import("./commands/run.js")).run(options, hangUps);
  });

commandWithConfig("chat", "talk to the bot in this terminal, with no bot token").action(
  async (options) => (await import("./commands/chat.js")).chat(options),
);

commandWithConfig(
  "status",
  "list conversations, failed turns, and replies that are undelivered or may be doubled",
)
  .option("--limit <n>", "conversations per page", parseCount, 50)
  .option("--after <conversation>", "start the page after this id")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./commands/status.js")).status(options));

commandWithConfig("explain <conversation>", "tell what happened in each turn, and why")
  .option("--last <n>", "how many turns", parseCount, 50)
  .option("--json", "print JSON")
  .action(async (conversation, options) =>
    (await import("./commands/explain.js")).explain(conversation, options),
  );

commandWithConfig("export <conversation>", "write the talk and its tool calls as Markdown")
  .option("--json", "print JSON")
  .action(async (conversation, options) =>
    (await import("./commands/export.js")).exportRecord(conversation, options),
  );

commandWithConfig(
  "desk <conversation>",
  "go on with a chat's session in an interactive claude",
).action(async (conversation, options) =>
  (await import("./commands/desk.js")).desk(conversation, options),
);

commandWithConfig(
  "adopt <conversation> [session-file]",
  "have a chat go on with a copy of a terminal's session",
).action(async (conversation, file, options) =>
  (await import("./commands/desk.js")).adopt(conversation, file, options),
);

commandWithConfig("usage", "give cost and tokens by day, chat and sender")
  .option("--days <n>", "how many days, with today", parseCount, 30)
  .option("--json", "print JSON")
  .action(async (options) => (await import("./commands/usage.js")).usage(options));

commandWithConfig("report <file>", "write a page of questions, cost, failures and handovers")
  .option("--days <n>", "how many days, with today", parseCount, 30)
  .action(async (file, options) => (await import("./commands/report.js")).report(file, options));

commandWithConfig("send <conversation> <text>", 'post as the bot; the text "-" is read from stdin')
  .option("--prompt", "give the text to the model, and post its answer")
  .option("--key <key>", "do nothing if this key was used before in the conversation")
  .option("--data <file>", 'text from outside, which the model gets as a quotation; "-" is stdin')
  .action(async (conversation, text, options) =>
    (await import("./commands/send.js")).send(conversation, text, options),
  );

commandWithConfig(
  "import <conversation> <path...>",
  "add chat exports, transcripts, notes or an OpenClaw workspace to a chat's past",
)
  .option("--chat <id or name>", "which chat of a Telegram or Discord export")
  .option("--session <key>", "which chat of an OpenClaw database")
  .option("--facts", "keep what USER.md and MEMORY.md say as facts, without asking")
  .option("--no-facts", "do not offer that")
  .option("--sent-only", "of the assistant's text in transcripts, keep only what it sent")
  .option("--dry-run", "print the messages as JSON lines, and store nothing")
  .action(async (conversation, paths, options) => {
    const { importPast, keepHeapSmall } = await import("./commands/import.js");
    keepHeapSmall();
    await importPast(conversation, paths, options);
  });

commandWithConfig(
  "forget [conversation]",
  "erase a conversation's text everywhere, or one person's",
)
  .option("--person <platform:id>", "erase what this person said, in every conversation")
  .option(
    "--also <match...>",
    "with --person: also erase these listed matches by name, or `all` of them",
  )
  .action(async (conversation, options) =>
    (await import("./commands/forget.js")).forget(conversation, options),
  );

commandWithConfig(
  "backup <folder>",
  "copy the journals and memory files, also while the bot runs",
).action(async (folder, options) => (await import("./commands/backup.js")).backup(folder, options));

commandWithConfig("confirm-restore", "give back the rights that a restored backup holds")
  .option("--except <ids...>", "paired admins and allowed chats that stay without their rights")
  .option("--json", "print JSON")
  .action(async (options) =>
    (await import("./commands/confirm-restore.js")).confirmRestore(options),
  );

commandWithConfig("migrate", "copy the SQLite store into the PostgreSQL database").action(
  async (options) => (await import("./commands/migrate.js")).migrate(options),
);

program
  .command("memory <file>")
  .description("print the clean reading of an OpenClaw or claude CLI transcript")
  .option("--last <n>", "the last n messages (default: 15)", parseCount)
  .addOption(new Option("--all", "every message").conflicts("last"))
  .option("--sent-only", "of the assistant's text, keep only what it sent")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./commands/memory.js")).memory(file, options));

program
  .command("audit <path...>")
  .description("find duplicates, resets and swallowed replies in OpenClaw's data")
  .option("--json", "print JSON")
  .action(async (paths, options) => (await import("./commands/audit.js")).audit(paths, options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`turnkeeper: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
