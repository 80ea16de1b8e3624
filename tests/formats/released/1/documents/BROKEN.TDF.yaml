A:
  v: 1
  $raw: "\n  no equals ÿ\n"
$layout: {v: 1, dialect: ta, encoding: windows-1252, newline: lf, indent: "  ", bom: true}
