n, value = map(int, input().split())
prices = list(map(int, input().split()))
# Print two positions, or IMPOSSIBLE.
