CARGO_TARGET_DIR ?= target
LEGWORK_CACHE ?= $(HOME)/.cache/legwork
export CARGO_TARGET_DIR LEGWORK_CACHE
# What .ci/install adds comes before the system's older versions.
export PATH := $(LEGWORK_CACHE)/bin:$(HOME)/.cargo/bin:$(PATH)

.PHONY: demo test bench fuzz lint openapi sdk sqlx

# The whole loop, in a real browser, on a sample portal. Needs no key.
demo:
	.ci/install demo
	cargo run --locked -- demo

test:
	.ci/install test
	@for setup in tests/setup/*.sh; do echo $$setup; $$setup || exit; done
	cargo test --locked --no-fail-fast

# Every benchmark beside its peers; ONLY=replay picks one, QUICK=1 shortens them.
bench:
	.ci/install test
	cargo build --locked --release
	for run in benches/$(or $(ONLY),*)/run; do \
		LEGWORK_BINARY=$(abspath $(CARGO_TARGET_DIR))/release/legwork $$run || exit; \
	done

# cargo fuzz on our parsers, then schemathesis against the served OpenAPI document.
fuzz:
	tests/fuzz/parsers/run
	cargo build --locked
	LEGWORK_BINARY=$(abspath $(CARGO_TARGET_DIR))/debug/legwork tests/fuzz/api

lint:
	.ci/lint

openapi:
	cargo run --locked --quiet -- openapi > openapi/openapi.json.new
	mv openapi/openapi.json.new openapi/openapi.json

# A Python wheel and an npm tarball, in dist/. Needs Python 3.11 and Node 20.19, or later ones.
sdk:
	openapi/python/build openapi/openapi.json dist
	openapi/typescript/build openapi/openapi.json dist

# After changing a query. DATABASE_URL names a database that `legwork migrate` has been run on.
sqlx:
	rm -f .sqlx/*.json
	touch src/lib.rs jobs/src/lib.rs
	SQLX_OFFLINE=false SQLX_OFFLINE_DIR=$(CURDIR)/.sqlx cargo check --locked --all-targets
