"""Top-level variables, while the dict that holds them is changed behind the interpreter's back."""

total = 0
for i in range(300):
    globals()[f"filler{i}"] = i
    total += i
    if i % 7 == 0:
        del total
        total = len
        len = i
        print(len, end=" ")
        del len
        total = total("abc")
    if i == 200:
        globals()[1] = "a key that is no string"
print(total)


class Loud(dict):
    def __setitem__(self, name, value):
        print("set", name, value)
        super().__setitem__(name, value)


code = compile("for n in range(2): m = n", "", "exec")
for namespace in ({}, Loud(), {"m": 5, "n": 6}):
    exec(code, {}, namespace)
    print(namespace)
