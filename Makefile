VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64
GOLANGCI_LINT_VERSION := 2.12.2

TOOLS := $(CURDIR)/.tools/bin
GOLANGCI_LINT := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/bin/golangci-lint
TESTED := $(CURDIR)/.tools/gridroom
NODE_MODULES := web/node_modules/.package-lock.json

# Debian keeps nginx in /usr/sbin, which only root has on PATH.
export PATH := $(TOOLS):$(PATH):/usr/sbin

# Some installations of Go ignore the patched toolchain that go.mod names, unless told to fetch it.
export GOTOOLCHAIN ?= auto

# Whatever is built as a release is shares one set of compiled packages, and whatever watches for races another.
AS_RELEASED := CGO_ENABLED=0 GOFLAGS=-trimpath
WATCHING_RACES := CGO_ENABLED=1 GOFLAGS=-trimpath
# The linter runs vet.
GO_TEST := go test -vet=off -count=1 -timeout 30m

# These start no goroutine, so the race detector would only slow their searches. The checker's tests
# go with them, since they run a release build, which the detector cannot watch, and so do those that compile programs.
SEQUENTIAL := gridroom/(engine|room/internal/(match|question|lesson|markdown)|cmd/gridroom/internal/(check|drafting))(/|$$)
# These tests of room start more workers while a request waits, and the detector makes a worker take seconds to start.
UNWATCHED := ACommandThatHangs|OfASlowProgram
# These run release builds as processes, where the race detector would watch only the tests' own code.
PROCESSES := gridroom/cmd/gridroom/internal/(fault|hosting|neighbour)test$$
FAULTS ?= 10000

# The parts of "make test". The first lot mostly wait in real time, and the simulation fills their gaps.
# The race detector slows its tests enough, so they do not share the cores with browsers too.
FIRST_PARTS := test-web test-processes simulate
LAST_PARTS := test-races test-sequential
PARTS := $(FIRST_PARTS) $(LAST_PARTS)
# Each part's output is printed whole when it ends, where make is new enough.
SIDE_BY_SIDE := --no-print-directory --keep-going $(if $(filter output-sync,$(.FEATURES)),--output-sync=target)

.PHONY: test quick test-short $(PARTS) compile lint web bench neighbours soak dist programs

# Every check. Compiling comes first, so that it never starves a test that runs in real time.
test:
	$(MAKE) $(SIDE_BY_SIDE) -j2 compile lint
	$(MAKE) $(SIDE_BY_SIDE) -j3 $(FIRST_PARTS) GRIDROOM_TEST_BINARY=$(TESTED)
	$(MAKE) $(SIDE_BY_SIDE) -j2 $(LAST_PARTS) GRIDROOM_TEST_BINARY=$(TESTED)

# The linters, and the Go tests that run no whole server.
quick:
	$(MAKE) $(SIDE_BY_SIDE) -j2 lint test-short

test-short:
	$(AS_RELEASED) go test -vet=off -short -parallel 8 ./...

# A test that lacks a program fails here instead of skipping.
$(PARTS) soak: export GRIDROOM_TEST_STRICT := 1

# All the parts share one build of the program.
compile: programs
	$(AS_RELEASED) go build -buildvcs=false -ldflags=-w -o $(TESTED) ./cmd/gridroom
	$(WATCHING_RACES) go build -race ./...

test-web: programs $(NODE_MODULES)
	cd web && npm run --silent check:dist
	cd web && $(AS_RELEASED) npm test --silent

# Go would run only as many tests at once as there are cores, but these mostly wait.
test-processes: programs
	$(AS_RELEASED) $(GO_TEST) -parallel 4 $$(go list ./... | grep -E '$(PROCESSES)')

# The longest package is named first, so that it does not run alone at the end.
test-races: programs
	$(WATCHING_RACES) $(GO_TEST) -race -p 3 -parallel 4 -skip '$(UNWATCHED)' ./room $$(go list ./... | grep -vE '$(SEQUENTIAL)|$(PROCESSES)')
	$(WATCHING_RACES) $(GO_TEST) -race ./cmd/gridroom/internal/faulttest -run '^TestSimulation$$'

test-sequential: programs
	$(AS_RELEASED) $(GO_TEST) $$(go list ./... | grep -E '$(SEQUENTIAL)')
	$(AS_RELEASED) $(GO_TEST) -run '$(UNWATCHED)' ./room
	cd cmd/bench && $(AS_RELEASED) $(GO_TEST) ./...

lint: $(GOLANGCI_LINT) $(NODE_MODULES)
	$(AS_RELEASED) GOGC=300 $(GOLANGCI_LINT) run ./...
	cd cmd/bench && $(AS_RELEASED) GOGC=300 ../../$(GOLANGCI_LINT) run ./...
	cd web && npm run --silent lint
	cd web && npm run --silent typecheck

# Rebuilds web/dist, which is committed so that building gridroom needs no Node.
web: $(NODE_MODULES)
	cd web && npm run --silent build

bench:
	cd cmd/bench && go run .

# One class at its worst, beside a quiet one.
neighbours:
	go test ./cmd/gridroom/internal/neighbourtest -run '^$$' -bench . -benchtime 1x

# The long fault test. SEED=N repeats a run's faults.
soak: programs
	go test ./cmd/gridroom/internal/faulttest -count=1 -v -timeout 60m -skip Simulation -soak $(if $(SEED),-seed $(SEED))

# Faults under fake time. SEED=N begins with that run.
simulate:
	$(AS_RELEASED) GOGC=400 nice go test ./cmd/gridroom/internal/faulttest -vet=off -count=1 -timeout 0 -run '^TestSimulation$$' -faults $(FAULTS) $(if $(SEED),-seed $(SEED)) $(FLAGS)

# Static archives for Linux, macOS and Windows, with checksums, in dist/.
dist:
	rm -rf dist
	go run ./cmd/internal/dist --version "$(VERSION)" --platforms "$(PLATFORMS)"

programs:
	@.ci/install-programs

# From conda-forge if micromamba is here. Building it takes a few minutes.
$(GOLANGCI_LINT):
	micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$(CURDIR)/$(@D:/bin=)" golangci-lint=$(GOLANGCI_LINT_VERSION) || \
		GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)

$(NODE_MODULES): web/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20 or later, with npm, and try again." >&2; exit 1; }
	cd web && npm ci --no-audit --no-fund
