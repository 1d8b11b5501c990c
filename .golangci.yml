version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      # A failed write to a terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        fyne-stays-in-the-views:
          files: ["**/engine/**", "**/graph/**", "**/editor/**", "**/studio/cli/**"]
          deny: [{pkg: fyne.io, desc: only the studio's views import Fyne}]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
