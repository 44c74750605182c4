# Every target installs what it needs first; see scripts/setup.sh.

.PHONY: run test web guest lint lint-ports bench bench-web test-vectors test-external test-toolchain dist

run:
	@scripts/setup.sh play
	cargo run --locked --release -p qleap -- $(ARGS)

test:
	@scripts/setup.sh develop
	cargo test --locked --workspace
	npm test

# Builds the WebAssembly from source, and serves the whole emulator, or with ARGS a game.
web:
	@scripts/setup.sh web
	cargo run --locked -p guest-images game emulator
	cargo run --locked --release -p qleap -- web --out target/site --serve $(ARGS)

guest:
	@scripts/setup.sh develop
	cargo run --locked -p guest-images

lint:
	@scripts/setup.sh develop
	@scripts/lint.sh

# Checks the Rust for Windows and macOS from here. `true` stands in for the compiler of minifb's Objective-C.
lint-ports:
	rustup target add x86_64-pc-windows-gnu aarch64-apple-darwin
	CC_aarch64_apple_darwin=true AR_aarch64_apple_darwin=true cargo clippy --locked -p qleap \
		--target x86_64-pc-windows-gnu --target aarch64-apple-darwin -- -D warnings

# MINERVA=FILE adds SuperBASIC. With it, SQLUX=BINARY and MAME=BINARY MAME_ROMS=DIR add those peers.
# RUNS=N and ONLY=TEXT shorten it.
bench:
	@scripts/setup.sh develop
	cargo build --locked --release -p qleap
	cargo run --locked --quiet -p qleap-bench -- "$(abspath $(or $(CARGO_TARGET_DIR),target))/release/qleap" \
		$(call path,minerva,$(MINERVA)) $(call path,sqlux,$(SQLUX)) \
		$(call path,mame,$(MAME)) $(call path,mame-roms,$(MAME_ROMS)) \
		$(if $(RUNS),--runs $(RUNS)) --only "$(ONLY)"

bench-web:
	@scripts/setup.sh develop
	cargo build --locked --release -p qleap
	node tests/web/bench.js "$(or $(CARGO_TARGET_DIR),target)/release/qleap"

path = $(if $(2),--$(1) "$$(realpath "$(2)")")

# Prints only the test's own output, so that its counts come last.
test-vectors: SHELL := bash
test-vectors:
	$(if $(VECTORS),,$(error Name the folder of .json.gz vectors: make test-vectors VECTORS=DIR))
	@set -o pipefail; QLEAP_VECTORS="$$(cd "$(VECTORS)" && pwd)" \
		cargo test --locked --quiet --workspace --test cpu -- --ignored --nocapture \
		| grep -Ev '^(running [0-9]|test result|\.?$$)'

test-external:
	$(if $(EXTERNAL),,$(error Name the folder of ROMs and cartridges: make test-external EXTERNAL=DIR))
	@scripts/setup.sh develop
	QLEAP_EXTERNAL="$$(cd "$(EXTERNAL)" && pwd)" cargo test --locked --workspace --test e2e -- --ignored

test-toolchain:
	@scripts/setup.sh develop
	cargo test --locked -p qleap-toolchain --test toolchain -- --include-ignored --nocapture

dist:
	@scripts/setup.sh play
	@scripts/dist.sh
