export {
  type MemoryChannel,
  type MemoryChannelOptions,
  type MemoryMessage,
  memoryChannel,
  type SendScript,
} from "./channel.js";
export {
  type RunScript,
  type ScriptedEnd,
  type ScriptedRequest,
  type ScriptedRun,
  type ScriptedRunner,
  type ScriptedRunnerOptions,
  type SessionLine,
  scriptedRunner,
} from "./runner.js";
