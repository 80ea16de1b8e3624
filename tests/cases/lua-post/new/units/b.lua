return {b={name="B",objectname="b",maxdamage=5}}
