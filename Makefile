# The changelog's first heading.
VERSION ?= $(shell awk '$$1 == "\043\043" { print $$2; exit }' CHANGELOG.md)
ARCH    ?= arm64
DIST    ?= dist
ARGS    ?= --window 800x480
# The Debian release that bundle is for, and that vm-test boots.
SUITE   ?= bookworm
# The Raspberry Pi OS Lite image that card starts from, if not the current one, and the address that its result will have.
IMAGE   :=
URL     :=
# A pattern of scenarios for vm-test to run.
RUN     ?= .
# How long fuzz gives each parser.
TIME    := 3m

# One value for build, test and lint, or each compiles go-sdl2 afresh. Leaving
# out SDL's vector headers makes that four times quicker.
export CGO_CFLAGS := -O2 -DSDL_DISABLE_IMMINTRIN_H

DEB    := $(DIST)/puzzle-kiosk_$(VERSION)_$(ARCH).deb
HELPER := ./internal/machine/helper/helperd
CHILDREN := ./internal/exhibit/workbook/workbookd ./internal/picture/vips/decoderd
WASM   := GOOS=js GOARCH=wasm
BROWSER := ./internal/browser ./internal/ui/text/icu
STAMP  := -X main.version=$(VERSION)
LINT   := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: build run site try test quick race lint vet deb bundle card card-tools version release release-test install shots vm-test soak fuzz bench clean

build:
	@.ci/setup run
	go build -ldflags "$(STAMP)" -o bin/ ./cmd/kiosk $(CHILDREN)
	internal/browser/build bin

run: build
	bin/kiosk $(ARGS)

# The bundled pictures in a browser, whatever exhibit this machine has.
site: build
	data=$$(mktemp -d) && trap 'rm -rf "$$data"' EXIT && \
		bin/kiosk site --demo $(DIST)/site --config /dev/null --data "$$data" --look.title "Puzzle Kiosk"

try: site
	go run ./internal/site/serve $(DIST)/site

# The end-to-end tests build the program themselves, which Go's test cache
# cannot see: hence -count=1. They mostly wait, so more run than there are cores.
TEST := go test -count=1 -parallel 4 -timeout 30m
test:
	@.ci/setup test
	$(TEST) ./...

# All but the end-to-end tests, and only the packages that a change affects.
quick:
	@.ci/setup test
	go test $$(go list ./... | grep -vx puzzlekiosk/e2e)

# The tests' screenshot readers have no goroutines, and are very slow under the detector.
NO_RACE := $(foreach package,e2e/internal/player e2e/internal/patch internal/kiosktest/xvfb,-gcflags=puzzlekiosk/$(package)=-race=false)
race:
	@.ci/setup test
	$(TEST) -race $(NO_RACE) $$(.ci/concurrent)

lint:
	@.ci/setup run
	go run $(LINT) run
	go run -exec "env $(WASM)" $(LINT) run $(BROWSER)

vet:
	@.ci/setup run
	go vet -tags vm,shots,soak ./...
	$(WASM) go vet $(BROWSER)

deb:
	@.ci/setup deb $(ARCH)
	systemd/crossbuild $(ARCH) -ldflags "-s -w $(STAMP)" -o bin/$(ARCH)/ ./cmd/kiosk $(CHILDREN) $(HELPER)
	internal/browser/build bin/$(ARCH)
	systemd/package bin/$(ARCH) $(ARCH) $(VERSION) $(DEB)

bundle: deb
	systemd/bundle $(DEB) $(SUITE) $(DIST)/puzzle-kiosk_$(VERSION)_$(SUITE)_$(ARCH).tar

# An IMAGE decides the release and the architecture.
card: card-tools
	@image="$(IMAGE)"; [ "$$image" ] || image=$$(systemd/card/download $(ARCH)) || exit; \
		systemd/card/build "$$image" $(VERSION) "$(DIST)" "$(URL)"

card-tools:
	@.ci/setup card

version:
	@echo $(VERSION)

release:
	systemd/release $(VERSION) "$(DIST)/release" "$(URL)" "$(IMAGE)"

# What a release must pass, besides .ci/run. It takes hours.
release-test: race
	$(MAKE) vm-test SUITE=trixie
	$(MAKE) vm-test SUITE=bookworm RUN='Boots|Upgrade|PowerCuts'

# Built against this machine's own libraries, so the package stays out of dist/.
install: build
	go build -o bin/ $(HELPER)
	systemd/package bin $$(dpkg --print-architecture) $(VERSION) bin/puzzle-kiosk.deb
	$$([ $$(id -u) = 0 ] || echo sudo) apt-get install -y --reinstall ./bin/puzzle-kiosk.deb

# Every screen at every size, through SDL, and the frames of a game.
shots:
	@.ci/setup run
	go test -tags shots -count=1 -timeout 30m ./internal/visit ./internal/staff/screens -run '^TestShots' -shots $(CURDIR)/shots

vm-test:
	@.ci/setup vm
	@grep -oh '^func TestPi\w*' e2e/*_test.go | grep -Eq 'TestPi.*($(RUN))' || { echo "no scenario is called TestPi…$(RUN)" >&2; exit 1; }
	go test -tags vm -count=1 -timeout 8h -v ./e2e -run '^TestPi.*($(RUN))' -suite $(SUITE)

# A year of games in simulated time, and then half an hour in real time.
soak:
	@.ci/setup test
	go test -tags soak -count=1 -timeout 2h -p 1 -v ./internal/visit ./internal/kiosk -run '^TestSoak$$'

fuzz:
	@.ci/setup test
	.ci/fuzz $(TIME)

# Leave the machine otherwise idle.
BENCH := go test -run '^$$' -p 1 -timeout 1h
# The loop sets its process's priorities, and memory is measured for the whole
# process, so each of these runs in its own.
LOOP_BENCHMARKS := $(addprefix LongestFrame/,playing solving gallery importing serving flooded) Closeup/800 Closeup/1920 Speech/en Speech/ja Invitation Memory/800 Memory/1920
bench:
	@.ci/setup bench
	$(BENCH) ./puzzle -bench Plan -benchtime 1x
	$(BENCH) ./puzzle ./internal/visit -bench 'Deal|Frame'
	$(BENCH) ./internal/visit -bench GraphicsCard -benchtime 1x
	for each in $(LOOP_BENCHMARKS); do $(BENCH) ./internal/kiosk -bench $$each -benchtime 1x || exit; done
	$(BENCH) ./internal/staff -bench Switching -benchtime 20x
	$(BENCH) ./e2e -bench 'Fifteen|Editing|Idle|SiteDrag' -benchtime 1x
	$(BENCH) ./e2e -bench Preparing -benchtime 3x
	$(BENCH) ./e2e -bench Start -benchtime 9x

clean:
	rm -rf bin dist shots
