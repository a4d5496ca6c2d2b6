for _ in range(int(input())):
    text = input()
    print("YES" if all(text.count(a) == text.count(b) for a, b in ("()", "[]", "{}")) else "NO")
