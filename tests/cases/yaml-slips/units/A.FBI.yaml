UNITINFO:
  UnitName: A
  Copyright: Copyright 1997 Humongous Entertainment. All rights reserved.
  MaxDamage:
  Weapon1: GUN
  Weapon2: GUN2
