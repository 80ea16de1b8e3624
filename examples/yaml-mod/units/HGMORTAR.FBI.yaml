UNITINFO:
  $extends: turret
  UnitName: HGMORTAR
  Name: Bittern
  Description: Mortar pit
  Objectname: hgmortar
  MaxDamage: {$scale: 0.75}
  BuildCostMetal: 340
  Weapon1: HG_MORTAR
