packages:
  - packages/*
  - apps/*
verifyDepsBeforeRun: install
onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - esbuild
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
