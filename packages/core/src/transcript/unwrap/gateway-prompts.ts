import { startsWithAny } from "./patterns.js";

/** The openings of the prompts that OpenClaw writes itself and stores as the user's messages. */
const OPENINGS = startsWithAny([
  // Heartbeats and schedules
  /\[OpenClaw (?:heartbeat poll|exec completion|cron wake|session (?:event|new|reset))\](?:$|\r?\n)/,
  /\[OpenClaw room event\]$/,
  /Read HEARTBEAT\.md if it exists/,
  /Follow the heartbeat monitor scratch context when provided\./,
  /Run the following periodic tasks \(only those due/,
  /\[cron:[\w.:-]{1,100}(?: [^\n]{0,200}?)?\](?:\s|$)/,
  /A scheduled (?:reminder has been triggered\. The reminder|cron event was triggered, but no)/,
  // Commands that ended in the background
  /An async command (?:you ran earlier (?:has )?completed|completion event was triggered)/,
  /An async command (?:the user already approved has completed|did not run)\./,
  // Other agents and sessions
  /\[(?:Subagent Context|Inter-session message|Internal task completion event)\]/,
  /\[Subagent Task\](?::|\r?\n)/,
  /\[Queued announce messages while agent was busy\]/,
  /\[System Message\] (?:\[sessionId: |A (?:subagent task|cron job) ")/,
  /A (?:background task|subagent task|cron job) "[\s\S]{0,2000}?" just (?:completed|finished|failed|timed out)[^\n]{0,500}\s{1,4}(?:Findings|Result):/,
  /Agent-to-agent announce step[.:]/,
  /OpenClaw runtime (?:context \(internal\):|context for the |event\.)/,
  /\[OpenClaw runtime event\]|Continue the OpenClaw runtime event\./,
  // Webhooks
  /Task: [^\n]{1,200} \| Job ID: [^\n]{1,100} \| Received: /,
  /SECURITY NOTICE: The following content is from an EXTERNAL, UNTRUSTED source/,
  // Starts, resets and restarts
  /A new session was started via \/new or \/reset/,
  /\[Startup context loaded by runtime\]/,
  /You are running a boot check\. Follow BOOT\.md/,
  /\(session bootstrap\)$/,
  /\[System\] Your previous turn was interrupted/,
  /GatewayRestart:\r?\n\{/,
  // Retries
  /Continue where you left off\. The previous model attempt failed/,
  /The previous (?:attempt|assistant turn) (?:did not produce a user-visible|compacted the conversation context|only described the plan\. Do not|recorded reasoning but|completed its tool calls but)/,
  /Continue from the current transcript after the latest tool result\./,
  /Continue the current task from the existing transcript, preserving/,
  /Before accepting the previous final answer, apply this revision request/,
  /\[SYSTEM HANDOFF\] The previous model|\[Generated media delivery retry\]/,
  // The upkeep of memory
  /Pre-compaction memory flush\./,
  /Based on this conversation, generate a short 1-2 word filename slug/,
  /Write a dream diary entry from these memory fragments/,
]);

/** An owner can reword the heartbeat's prompt, but OpenClaw still ends it with the time. */
const ENDS_WITH_TIME =
  /\nCurrent time: [A-Z][a-z]+day, [A-Z][a-z]+ \d\d?(?:st|nd|rd|th), \d{4} [—-] [\d:]{4,5}(?:\s[AP]M)? \([\w/+-]{1,40}\)(?:(?: \/|\r?\nReference UTC:) [\d :-]{16} UTC)?$/;

export const opensGatewayPrompt = (text: string): boolean => OPENINGS.test(text);

export const isGatewayPrompt = (text: string): boolean =>
  opensGatewayPrompt(text.trim()) || ENDS_WITH_TIME.test(text.trimEnd().slice(-200));
