tank:
  MaxDamage: 999
  Name: Tank
  name: Tank
