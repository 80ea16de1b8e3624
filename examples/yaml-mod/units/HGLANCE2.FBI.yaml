UNITINFO:
  $extends: [HGLANCE, veteran]
  UnitName: HGLANCE2
  Name: Long Lance
  Description: Heavy laser turret
  Objectname: hglance2
  Weapon1: HG_HEAVY_LASER
