OAR:
  ID: 1
  range: &reach 40
  DAMAGE: {default: 5, RAFT: 9}
LONG_OAR:
  $extends: OAR
  ID: 2
  areaofeffect: *reach
  DAMAGE: {default: 6}
