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
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
  exclusions:
    rules:
      - path: asm/ # avo is made for dot imports
        linters: [revive]
        text: dot-imports
formatters:
  enable: [gofmt]
