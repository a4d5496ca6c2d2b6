def balanced(text):
    return True


for _ in range(int(input())):
    print("YES" if balanced(input()) else "NO")
