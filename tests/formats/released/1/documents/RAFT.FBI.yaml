# Raft, à voile\x81
UNITINFO:  # the unit

  UnitName: RAFT
  Range: "010"
  range~2: "1.10"
  $$raw: "no"
  a~2~1: 5  #/* was 4 */

  #/* slow
  #	   for now */
  #/* not a block
  YardMap: "oo\n\t\too"
  SOUNDS: {}


UNITINFO~2: {}
$layout: {v: 1, dialect: ta, encoding: windows-1252, newline: crlf, final-newline: false, usual: {head0: "[_]+", head+0: "[ _ ] #", open0: "^\t{", close0: "\t}", head1: "\t[_]+", open1: "+ {+", close1: "+}", comment1: "\t  #"}, except: {
  UNITINFO: {UnitName: "\t_ = _ ;", Range: "\t_=_;+", range~2: "+\t_=_;\n", $$raw: "\t_=_;  ", a~2~1: ["", a~2=5/* was 4 */;], $blank~2: "\t", $c73d6: "\t//#", $after: 1},
  UNITINFO~2: {$open: "+{+", $close: "+}"}}}
