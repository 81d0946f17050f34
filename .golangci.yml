version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, lll, misspell, revive]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: UK
      ignore-rules: [canceled, color, gray, humanize, mold] # names: of Go, of a package, and of an oscillator
formatters:
  enable: [gofmt]
