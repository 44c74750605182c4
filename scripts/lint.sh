#!/bin/sh
# Format, clippy and a type check, over the host's workspace and every guest one, and the same
# for the web pages.
set -eu

guests="guest/Cargo.toml tools/toolchain/tests/suite/Cargo.toml"

for manifest in Cargo.toml $guests; do
  cargo fmt --all --check --manifest-path "$manifest"
done

# Clippy type-checks all that it lints.
cargo clippy --locked --workspace --all-targets -- -D warnings
for manifest in $guests; do
  cargo clippy --locked --workspace --all-targets --manifest-path "$manifest" --target-dir target -- -D warnings
done

# The build for servers, without window and sound.
cargo clippy --locked -p qleap --no-default-features -- -D warnings

# The browser's build, and its scripts.
cargo clippy --locked -p qleap-web --target wasm32-unknown-unknown -- -D warnings
npm run --silent lint
