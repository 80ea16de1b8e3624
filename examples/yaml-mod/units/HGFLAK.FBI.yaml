UNITINFO:
  $extends: turret
  UnitName: HGFLAK
  Name: Thistle
  Description: Anti-air turret
  Objectname: hgflak
  Category: {$remove: [GROUND], $add: [ANTIAIR]}
  SightDistance: {$scale: 1.5}
  Weapon1: HG_FLAK
