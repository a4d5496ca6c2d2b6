with open("text.txt") as file:
    text = file.read()
with open("ignored.txt") as file:
    ignored = set(file.read().split())

with open("top.txt", "w") as file:
    pass  # Write the commonest words here.
