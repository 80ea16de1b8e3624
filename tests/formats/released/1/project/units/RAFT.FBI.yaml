# Raft
UNITINFO:
  $extends: [boat, sturdy]
  $remove: [corpse]
  UnitName: RAFT
  Category: {$remove: [SLOW], $add: [SCOUT]}
