Menu:
  Priority: 50
