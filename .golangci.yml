version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, exhaustive, gocritic, lll, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      # A failed write to a terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll: {line-length: 120, tab-width: 4}
    exhaustive:
      # Only Verb and Opcode are checked, so that a new verb or instruction cannot pass as a no-op.
      # The linter takes a pattern of the types to ignore, and this one matches every other name.
      ignore-types: '\.([^VO]\w*|V[^e]\w*|Ver[^b]\w*|O[^p]\w*|Op([^c]\w*)?)$'
    # Imports run studio → editor → engine and studio → graph → engine. internal/ counts as the engine.
    depguard:
      rules:
        fyne-stays-in-the-views:
          files: ["$all", "!${base-path}/studio/**", "!${base-path}/main.go"]
          deny:
            - {pkg: fyne.io, desc: only the studio's views and main.go import Fyne}
        commands-need-no-display:
          list-mode: lax
          files: ["${base-path}/studio/cli/**"]
          allow:
            - github.com/plotloom/plotloom/assets
            - github.com/plotloom/plotloom/editor
            - github.com/plotloom/plotloom/engine
            - github.com/plotloom/plotloom/graph
            - github.com/plotloom/plotloom/internal
            - github.com/plotloom/plotloom/studio/cli
          deny:
            - {pkg: github.com/plotloom/plotloom, desc: the views bring Fyne with them}
            - {pkg: fyne.io, desc: the commands work without a display}
        editor:
          list-mode: lax
          files: ["${base-path}/editor/**", "!$test"]
          allow:
            - github.com/plotloom/plotloom/editor
            - github.com/plotloom/plotloom/engine
            - github.com/plotloom/plotloom/internal
          deny:
            - {pkg: github.com/plotloom/plotloom, desc: the editor stands on the engine alone}
        graph:
          list-mode: lax
          files: ["${base-path}/graph/**", "!$test"]
          allow:
            - github.com/plotloom/plotloom/engine
            - github.com/plotloom/plotloom/graph
            - github.com/plotloom/plotloom/internal
          deny:
            - {pkg: github.com/plotloom/plotloom, desc: the graph stands on the engine alone}
        layout:
          list-mode: lax
          files: ["${base-path}/graph/layout/**", "!$test"]
          allow:
            - github.com/plotloom/plotloom/graph/layout
          deny:
            - {pkg: github.com/plotloom/plotloom, desc: the layout knows no story}
        engine:
          list-mode: lax
          files: ["${base-path}/engine/**", "${base-path}/internal/**", "!$test"]
          allow:
            - github.com/plotloom/plotloom/engine
            - github.com/plotloom/plotloom/internal
          deny:
            - {pkg: github.com/plotloom/plotloom, desc: a game links the engine alone}
        engine-files:
          files: ["${base-path}/{engine,internal}/**", "!${base-path}/{engine/capi,internal/capitest}/**", "!$test"]
          deny:
            - {pkg: os, desc: the engine reads files only through fs.FS}
        one-json-library:
          files: ["$all", "!$test"]
          deny:
            - {pkg: encoding/json, desc: use github.com/go-json-experiment/json with the options of internal/jsonfmt}
        one-content:
          files: ["${base-path}/{studio,editor,graph,internal}/**"]
          deny:
            - {pkg: github.com/plotloom/plotloom/engine/content, desc: that is for games; use internal/content and internal/loader}
        core:
          list-mode: strict
          files: ["${base-path}/engine/{rule,sequence,unlock}/**", "!$test"]
          allow:
            - $gostd
            - github.com/go-json-experiment/json
            - github.com/plotloom/plotloom/engine/rule
            - github.com/plotloom/plotloom/internal/scc
            - github.com/plotloom/plotloom/internal/serde
  exclusions:
    rules:
      # A line of a test's YAML or JSON, or of an example's output, cannot be broken.
      - {linters: [lll], path: '_test\.go$', source: '^\s*(// Output: |(- |\w+: )?[\[{])'}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
