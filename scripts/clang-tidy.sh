#!/usr/bin/env bash
# Runs clang-tidy on all C++ files, with one process per core.
set -euo pipefail
headers=$(node -p "require('node:path').resolve(process.execPath, '../../include/node')")
{
  node native/sources.cjs binding build/units
  node native/sources.cjs core build/units
  find test -name '*.cc'
} | xargs -P "$(nproc)" -I {} clang-tidy --quiet {} -- -std=c++20 -Inative \
  -isystem "$headers" -isystem node_modules/node-addon-api -isystem node_modules/@nozbe/simdjson/src \
  -DNAPI_VERSION=8 -DNAPI_CPP_EXCEPTIONS 2>&1 | sed '/warnings\? generated/d'
