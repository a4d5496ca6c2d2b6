n, value = map(int, input().split())
seen = {}
for position, price in enumerate(map(int, input().split()), 1):
    if value - price in seen:
        print(seen[value - price], position)
        break
    seen[price] = position
else:
    print("IMPOSSIBLE")
