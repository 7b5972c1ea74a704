name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # One seed for all jobs, so that their shards belong to one run.
  SEED: ${{ github.run_id }}
  FUZZ_SECONDS: 3600
  PARSER_SECONDS: 300

jobs:
  stage:
    name: ${{ matrix.stage }} ${{ matrix.shard }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          # Catch a fault at one input in 2^32.
          - {stage: sweeps, shard: 1/4}
          - {stage: sweeps, shard: 2/4}
          - {stage: sweeps, shard: 3/4}
          - {stage: sweeps, shard: 4/4}
          # Catches bits that depend on the compiler or the CPU.
          - {stage: matrix}
          # Catches undefined behaviour, and faults behind a comparison.
          - {stage: fuzz}
          # Catches a reader that crashes on a damaged file.
          - {stage: parsers}
          # Catch a branch, a planted fault or a mutant that the tests no longer see.
          - {stage: coverage}
          - {stage: mutate}
          # Catches a page that a browser draws wrongly.
          - {stage: browser}
          # Catches a slowdown, on a CPU whose ratios are committed.
          - {stage: bench}
          # Catch a change in the distribution's packages, and a broken .deb or FetchContent build.
          - {stage: tests}
          - {stage: package}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - name: Restore last night's corpus
        if: matrix.stage == 'fuzz'
        uses: actions/cache/restore@v4
        with:
          path: build/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: ci/nightly "$STAGE"
        env:
          STAGE: ${{ matrix.stage }}
          SHARD: ${{ matrix.shard }}
      - name: Keep the corpus
        if: always() && matrix.stage == 'fuzz'
        uses: actions/cache/save@v4
        with:
          path: build/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Keep what the fuzzers found
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings-${{ strategy.job-index }}
          path: |
            corpus/fuzz/regressions
            build/parser-findings
          if-no-files-found: ignore
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: stage-${{ strategy.job-index }}
          path: build/nightly

  # Catches a shard that is missing.
  report:
    needs: stage
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: stage-*
          path: build/nightly
          merge-multiple: true
      - run: ci/nightly report
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: nightly
          path: build/nightly
