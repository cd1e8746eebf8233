VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64
GOLANGCI_LINT_VERSION := v2.15.0

TOOLS := $(CURDIR)/.tools/bin
GOLANGCI_LINT := $(TOOLS)/golangci-lint
NODE_MODULES := web/node_modules/.package-lock.json

# Debian keeps nginx in /usr/sbin, which only root has on PATH.
export PATH := $(TOOLS):$(PATH):/usr/sbin

.PHONY: test test-go test-web lint web bench soak dist programs golangci-lint
.NOTPARALLEL:

# Every check. A test that lacks a program fails here instead of skipping.
test: programs lint test-go test-web

test-go test-web soak: export GRIDROOM_TEST_STRICT := 1

test-go: programs
	go test -race -count=1 -timeout 30m ./...
	cd cmd/bench && go test -race ./...

test-web: programs $(NODE_MODULES)
	cd web && npm run --silent check:dist
	cd web && npm test --silent

lint: golangci-lint $(NODE_MODULES)
	"$(GOLANGCI_LINT)" run ./...
	cd cmd/bench && "$(GOLANGCI_LINT)" run ./...
	cd web && npm run --silent lint
	cd web && npm run --silent typecheck

# Rebuilds web/dist, which is committed so that building gridroom needs no Node.
web: $(NODE_MODULES)
	cd web && npm run --silent build

bench:
	cd cmd/bench && go run .

# The long fault test. SEED=N repeats a run's faults.
soak: programs
	go test ./room/internal/faulttest -count=1 -v -timeout 60m -soak $(if $(SEED),-seed $(SEED))

# Static archives for Linux, macOS and Windows, with checksums, in dist/.
dist:
	rm -rf dist
	go run ./cmd/internal/dist --version "$(VERSION)" --platforms "$(PLATFORMS)"

programs:
	@.ci/install-programs

golangci-lint:
	@"$(GOLANGCI_LINT)" version --short 2>/dev/null | grep -qx 'v\{0,1\}$(GOLANGCI_LINT_VERSION:v%=%)' || { \
		echo "Building golangci-lint $(GOLANGCI_LINT_VERSION) into .tools, which takes a few minutes"; \
		GOBIN="$(TOOLS)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION); }

$(NODE_MODULES): web/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20 or later, with npm, and try again." >&2; exit 1; }
	cd web && npm ci --no-audit --no-fund
