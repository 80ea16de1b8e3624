return {a={name="A",objectname="a"}}
