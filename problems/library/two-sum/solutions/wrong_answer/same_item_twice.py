n, value = map(int, input().split())
seen = {}
for position, price in enumerate(map(int, input().split()), 1):
    seen[price] = position
    if value - price in seen:
        print(seen[value - price], position)
        break
else:
    print("IMPOSSIBLE")
