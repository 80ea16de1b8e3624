UNITINFO:
  $extends: building
  unitname: MYTOWER
  name: Picket
  objectname: mytower
  buildcost: 900
  buildtime: 400
  maxdamage: {$scale: 1.5}
  canattack: true
  corpse: mytower_dead

WEAPON1:
  name: Picket bolt
  range: 400
  reloadtime: 2
  weaponvelocity: 600
  DAMAGE:
    default: 150
