mytower_dead:
  description: Wreckage
  object: mytower_dead
  footprintx: 2
  footprintz: 2
  height: 20
  blocking: true
  reclaimable: true
  metal: 120
  damage: 500
