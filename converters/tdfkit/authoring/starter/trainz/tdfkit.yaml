project: 1
dialect: trainz
