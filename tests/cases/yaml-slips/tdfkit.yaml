project: 1
dialect: ta
