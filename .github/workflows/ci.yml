name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Only Linux has GCC for the m68k at hand, so the whole suite runs there.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      - run: .ci/run
      - run: cargo package --locked --workspace --exclude qleap-fuzz

  dist:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      - if: runner.os == 'Linux'
        run: scripts/setup.sh play
      - run: cargo test --locked -p qleap-cpu -p qleap-machine -p qleap-media
      - run: scripts/dist.sh
      - uses: actions/upload-artifact@v4
        with:
          name: qleap-${{ runner.os }}
          path: target/dist/*.tar.gz
