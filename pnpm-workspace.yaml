packages:
  - packages/*
  - apps/*
  - scripts
verifyDepsBeforeRun: install
onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - esbuild
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
# The Gemini CLI runs commands and keeps its key without these native modules.
ignoredOptionalDependencies:
  - "@github/keytar"
  - "@lydell/node-pty*"
  - node-pty
