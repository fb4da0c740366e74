# ENGINE is the Terraform or OpenTofu to use: by default, whichever is on the PATH.
ENGINE ?= $(shell command -v terraform || command -v tofu)
# The engines' plugin folders take only a plain version, so a checkout that has no tag is 0.4.0.
VERSION ?= $(or $(patsubst v%,%,$(shell git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null)),0.4.0)
BINARY := build/terraform-provider-stablekeys_v$(VERSION)
# BINDIR is where make install puts the command.
BINDIR ?= $(shell scripts/command-folder)
FUZZTIME ?= 2m
DOCS := docs
# The build tags of the tests that need more than Go and an engine. .golangci.yml lists them too.
TAGS := real,slow

export ENGINE
export CHECKPOINT_DISABLE := 1

.PHONY: build install uninstall demo test acceptance test-slow test-32bit test-real lint generate check-docs soak fuzz bench check-install check-release release engine

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o $(BINARY) .

install: build
	@scripts/install $(BINARY) $(VERSION) "$$(scripts/plugin-folder)"
	@scripts/install-command $(BINARY) "$(BINDIR)"

uninstall:
	@scripts/uninstall "$$(scripts/plugin-folder)"
	@rm -fv "$(BINDIR)/stablekeys$$(go env GOEXE)"

demo: engine build
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
		scripts/install $(BINARY) $(VERSION) "$$scratch" >/dev/null && scripts/demo "$$scratch" "$(CURDIR)/$(BINARY)"

# The acceptance tests build the provider themselves and depend on the engine, which Go's cache cannot see.
test: engine
	go test -count=1 -timeout=20m ./...

acceptance: engine
	go test -count=1 -timeout=20m ./internal/test/acceptance

# Only the tests in files that have the build tag slow, which make test leaves out.
test-slow: engine
	scripts/test-slow $(ARGS)

# An amd64 Linux runs these programs as they are. The acceptance tests would need a 32-bit engine.
test-32bit:
	GOARCH=386 go test -timeout=20m $$(go list ./... | grep -v /acceptance)

test-real: engine
	scripts/test-real $(ARGS)

# The linter's cache holds the paths of the checkout that filled it, and it looks for nolint comments at those paths.
# With a cache that checkouts share, a checkout that has changed or gone fails the lint of the others.
lint:
	go vet -tags $(TAGS) ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/build/lint-cache" golangci-lint run

# tfplugindocs reads the schema through the terraform on the PATH, and would download one if there were none.
generate:
	@command -v terraform >/dev/null || { echo "make generate needs terraform 1.8 or later on the PATH." >&2; exit 1; }
	go tool tfplugindocs generate --provider-name stablekeys --rendered-website-dir $(DOCS)
	go run ./internal/test/links $(DOCS)

check-docs:
	$(MAKE) generate DOCS=build/docs
	@diff -r docs build/docs || { echo "docs/ is stale: run make generate." >&2; exit 1; }
	go tool tfplugindocs validate --provider-name stablekeys
	terraform fmt -check -diff -recursive examples

# Each promise gets 8,000 cases for each operation, each allocator gets 100,000 sequences, and each property of
# the command 10,000 changes. The seed is random.
soak:
	go test -count=1 -timeout=0 -v ./internal/test/properties -rapid.seed=0 -rapid.checks=8000
	go test -count=1 -timeout=0 -v ./internal/allocate -run AgainstTheModel -rapid.seed=0 -rapid.checks=100000
	go test -count=1 -timeout=0 -v ./internal/command/migrate -rapid.seed=0 -rapid.checks=10000

fuzz:
	scripts/fuzz $(FUZZTIME)

bench: engine
	go run ./internal/test/bench $(PARTS)

check-install: engine
	scripts/check-install

check-release: engine
	scripts/check-release $(VERSION)

# A registry never changes a published page, so the pages of a release must link to its own tag.
release:
	@grep -qF '/blob/v$(VERSION)/' docs/index.md || { echo "docs/ does not link to v$(VERSION): see PUBLISHING.md." >&2; exit 1; }
	scripts/release $(VERSION)

engine:
	@command -v "$(ENGINE)" >/dev/null || { \
		echo "This needs Terraform or OpenTofu on the PATH, or ENGINE=/path/to/one. To get one, see"; \
		echo "https://developer.hashicorp.com/terraform/install or https://opentofu.org/docs/intro/install/"; \
		exit 1; } >&2
