packages:
  - packages/*

verifyDepsBeforeRun: install

allowBuilds:
  better-sqlite3: true
  esbuild: true

overrides:
  # Version 13 needs Node 22.14; development has to work on Node 20.
  better-sqlite3: ^12.11.1
