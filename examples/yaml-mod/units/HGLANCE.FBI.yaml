UNITINFO:
  $extends: turret
  UnitName: HGLANCE
  Name: Lance
  Description: Laser turret
  Objectname: hglance
  Weapon1: HG_LASER
