UNITINFO:
  $extends: turret
  UnitName: MYTOWER
  Name: Picket
  Description: Light laser turret
  Objectname: mytower
  BuildCostMetal: 180
  BuildCostEnergy: 1400
  BuildTime: 3200
  MaxDamage: {$scale: 1.5}
  Weapon1: MYTOWER_LASER
  Corpse: mytower_dead
