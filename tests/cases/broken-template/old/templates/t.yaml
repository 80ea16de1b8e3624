tank:
  MaxDamage: 100
  Name: Tank
  name: Tank
