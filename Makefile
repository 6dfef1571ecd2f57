# Short names for `cargo tool` commands, which do the work on any system. See docs/tools.md.

# Values reach the shell through the environment, where spaces and quotes are safe.
export REGION LICENSE MKPSXISO EMULATOR
OPTIONS = $(if $(REGION),--region "$$REGION") $(if $(LICENSE),--license "$$LICENSE") \
	$(if $(MKPSXISO),--mkpsxiso "$$MKPSXISO")

.PHONY: disc run debug test bench lint clean rust

disc: rust
	@cargo tool build $(OPTIONS)

run: rust
	@cargo tool run $(OPTIONS)

debug: rust
	@cargo tool build --debug $(OPTIONS)

# The emulator's tests install it themselves.
test: lint
	cargo test
	cargo tool build
	cargo test --package bestiary-tools --test console
	cargo test --package bestiary --test disc

# The figures are emulated cycles, so the host's build need not be fast. FIGURES picks sections.
bench: rust
	@cargo bench --quiet --profile dev --bench figures -- $(FIGURES)

# rustfmt is given every file, since it cannot see modules that a macro declares.
lint: rust
	@cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
	@rustfmt --version >/dev/null 2>&1 || rustup component add rustfmt
	find . -name '.?*' -prune -o -name target -prune -o -name dist -prune -o \
		-name '*.rs' -exec rustfmt --check --edition 2024 {} +
	cargo clippy --workspace --all-targets -- -D warnings
	cargo clippy --workspace --test console --test disc -- -D warnings
	cargo tool cargo clippy --features console -- -D warnings
	cargo tool cargo clippy --package bestiary-baselines --features console -- -D warnings

clean: rust
	cargo clean
	rm -rf dist

rust:
	@command -v cargo >/dev/null || { echo "error: install Rust first: https://rustup.rs" >&2; exit 1; }
