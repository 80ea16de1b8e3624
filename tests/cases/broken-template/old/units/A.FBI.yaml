UNITINFO:
  $extends: tank
  UnitName: A
