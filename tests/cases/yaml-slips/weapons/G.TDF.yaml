GUN:
  ID: 5
  range: 300
  DAMAGE: 55
GUN2:
  ID: 6
  range: 300
  DAMAGE:
  default: 55
