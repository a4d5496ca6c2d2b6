"""Counting and looking up, with numbers, strings and tuples as keys."""

from collections import Counter, defaultdict


def main():
    counts, seen, groups = {}, set(), defaultdict(list)
    state = 1
    for i in range(250_000):
        state = (state * 1103515245 + 12345) % 2147483648
        key = state % 5003
        counts[key] = counts.get(key, 0) + 1
        seen.add((key & 255, i & 63))
        groups[f"k{key % 97}"].append(i)
    print(len(counts), len(seen), len(groups), Counter(counts.values()).most_common(3))


main()
