boat:
  Category: ARM SHIP SLOW
  MaxDamage: 101
  Corpse: boat_dead
  Floater: true
sturdy:
  MaxDamage: {$scale: 1.5}
