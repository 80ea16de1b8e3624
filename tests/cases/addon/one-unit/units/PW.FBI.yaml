UNITINFO:
  $extends: PW
  MaxDamage: 200
