project: 1
dialect: ta

# The turret's builder is one of the game's units, so it cannot be checked until the game is named.
# Set base to the game's folder, then delete the two lines after it.
# base: path/to/the/game
lint:
  unknown-builder: "off"
