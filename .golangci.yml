version: "2"

run:
  build-tags: [vm, shots, soak]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocritic
    - gocyclo
    - godox
    - intrange
    - makezero
    - nilerr
    - nolintlint
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign

  settings:
    depguard:
      rules:
        # Events and the time go in, and sprites come out: a test of these
        # packages is a seed, scripted events and invented times.
        pure:
          files:
            - ${base-path}/puzzle/**
            - ${base-path}/input/*.go
            - ${base-path}/display/scene/**
            - ${base-path}/internal/visit/**
            - ${base-path}/internal/game/**
            - ${base-path}/internal/ui/*.go
            - "!$test"
          deny:
            - { pkg: github.com/veandco/go-sdl2, desc: only the edges of the program touch SDL }
            - { pkg: periph.io, desc: only input's sub-packages touch hardware }
            - { pkg: os, desc: return a request and let the frame loop do it }
            - { pkg: net, desc: return a request and let the frame loop do it }
            - { pkg: syscall, desc: return a request and let the frame loop do it }
            - { pkg: golang.org/x/sys, desc: return a request and let the frame loop do it }
            - { pkg: crypto/rand, desc: take a seeded *rand.Rand }
            - { pkg: puzzlekiosk/display$, desc: describe a scene and let the display paint it }
            - { pkg: puzzlekiosk/input/, desc: sources of events depend on these packages }
        # A game knows nothing of any other.
        games:
          files:
            - ${base-path}/internal/game/*.go
            - ${base-path}/internal/game/*/**
          deny:
            - { pkg: puzzlekiosk/internal/game/slide, desc: &share share code through game or tiles }
            - { pkg: puzzlekiosk/internal/game/jigsaw$, desc: *share }
            - { pkg: puzzlekiosk/internal/game/place, desc: *share }
        front-ends:
          files:
            - ${base-path}/internal/staff/screens/**
            - ${base-path}/internal/staff/web/**
            - "!$test"
          deny:
            - { pkg: os, desc: &service stored data is reached only through staff.Service }
            - { pkg: database, desc: *service }
            - { pkg: puzzlekiosk/internal/exhibit/, desc: *service }
            - { pkg: puzzlekiosk/internal/picture, desc: *service }
            - { pkg: puzzlekiosk/internal/files, desc: *service }
            - { pkg: puzzlekiosk/internal/machine, desc: *service }
            - { pkg: puzzlekiosk/internal/staff/secrets, desc: *service }
            - { pkg: puzzlekiosk/internal/stats, desc: *service }
        folder:
          files:
            - $all
            - "!${base-path}/internal/exhibit/**"
            - "!${base-path}/internal/picture/*.go"
            - "!${base-path}/internal/staff/*.go"
          deny:
            - { pkg: puzzlekiosk/internal/exhibit/folder, desc: staff.Service is its one writer }
        # Imports run down the list in docs/developers/architecture.md. Each rule keeps one layer from all below it.
        below-kiosk:
          files:
            - '**/internal/{staff,site,visit,game,ui,picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - &core '**/{display,input,puzzle}/**'
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/kiosk, desc: &up imports never run upward }
        below-staff:
          files:
            - '**/internal/{site,visit,game,ui,picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/staff, desc: *up }
        below-site:
          files:
            - '**/internal/{visit,game,ui,picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/site, desc: *up }
        below-visit:
          files:
            - '**/internal/{game,ui,picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/visit, desc: *up }
        below-game:
          files:
            - '**/internal/{ui,picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/game, desc: *up }
        below-ui:
          files:
            - '**/internal/{picture,exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/ui, desc: *up }
        below-picture:
          files:
            - '**/internal/{exhibit,settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/picture, desc: *up }
        below-exhibit:
          files:
            - '**/internal/{settings,machine,sound,stats,words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/exhibit, desc: *up }
        below-machine:
          files:
            - '**/internal/{words,files,httpd,latest,suggest,sysfile,wait,child}/**'
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/settings, desc: *up }
            - { pkg: puzzlekiosk/internal/machine, desc: *up }
            - { pkg: puzzlekiosk/internal/sound, desc: *up }
            - { pkg: puzzlekiosk/internal/stats, desc: *up }
        below-words:
          files:
            - *core
            - "!$test"
          deny:
            - { pkg: puzzlekiosk/internal/words, desc: *up }
        libvips:
          files:
            - $all
            - "!${base-path}/internal/picture/vips/**"
          deny:
            - { pkg: puzzlekiosk/internal/picture/vips, desc: only decoderd links libvips }
        sdl:
          files:
            - $all
            - "!${base-path}/internal/kiosk/*_test.go"
            - "!${base-path}/display/*.go"
            - "!${base-path}/input/*/**"
            - "!${base-path}/internal/sound/**"
          deny:
            - { pkg: github.com/veandco/go-sdl2, desc: only the edges of the program touch SDL }

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: take the time as an argument
        - pattern: ^rand\.(N|Int.*|Uint.*|Float.*|NormFloat64|ExpFloat64|Perm|Shuffle|Read|Seed)$
          msg: take a seeded *rand.Rand
        - pattern: ^settings\.(Open|ReadFile|Store)$
          msg: stored data is reached only through staff.Service

    gocyclo:
      min-complexity: 20

    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        text: take (the time|a seeded)
        path-except: ^(puzzle/|input/[^/]+$|display/scene/|internal/visit/|internal/game/|internal/ui/[^/]+$)
      # It sees the code that cgo generates for a pointer argument.
      - linters: [gocritic]
        text: dupSubExpr
        path: ^internal/picture/vips/libvips/
      - linters: [forbidigo]
        text: staff.Service
        path-except: ^internal/staff/(screens|web)/

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [puzzlekiosk]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
