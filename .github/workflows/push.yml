name: Push

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  # Catches a broken law, a warning, undefined behaviour, a denied call, or bits that differ on
  # unsigned-char, big-endian or 32-bit platforms.
  checks:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
