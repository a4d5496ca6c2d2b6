CLOSING = {"(": ")", "[": "]", "{": "}"}


def balanced(text):
    awaited = []
    for bracket in text:
        if bracket in CLOSING:
            awaited.append(CLOSING[bracket])
        elif not awaited or awaited.pop() != bracket:
            return False
    return not awaited


for _ in range(int(input())):
    print("YES" if balanced(input()) else "NO")
