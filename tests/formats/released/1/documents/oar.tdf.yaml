Oar:
  name: a; b
  url: "x//y "  # note
  DAMAGE:
    default: 5
$layout: {v: 1, dialect: spring, encoding: windows-1252, newline: lf, indent: "    ", braces: same-line, usual: {field1: "    _ = \"_\";;"}}
