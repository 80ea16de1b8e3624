mytower_dead:
  description: Wreckage
  object: mytower_dead
  footprintx: 2
  footprintz: 2
  blocking: true
  reclaimable: true
  damage: 500
