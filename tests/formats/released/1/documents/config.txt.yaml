kuid: <kuid2:7:1:2>
# draft
code: "010"
size: 1,2
website:
description: "Хижина\nat the river"
kuid-table:
  "0": <kuid:7:2>
$layout: {v: 1, dialect: trainz, encoding: utf-8, newline: crlf, braces: same-line, except: {
  $cc51c: "#",
  code: _ _,
  size: _ _,
  website: __}}
