project: 1
dialect: ta
base: ../base
