import bisect, collections, functools, io, itertools, pickle, random, re, struct, sys
from array import array

big = sys.maxsize
print(big, min(big, 10**15), -big - 1, len(range(10**12)), len(range(big)), range(10**12)[10**11])
print(bisect.bisect_left(range(10**12), 10**20, key=lambda n: n * n), bisect.bisect(range(10**18), 10**17, 10**10, 10**18))
random.seed(1)
print(random.sample(range(10**12), 3), random.choice(range(10**15)))
print("a b c".split(" ", big), "aaa".replace("a", "b", big), "abc"[:big], "abc".find("c", 0, big), b"a b".split(None, big))
print(list(itertools.islice("abc", big)), list(itertools.islice("abc", 1, big)), collections.deque("ab", big).pop())
print(next(itertools.count(big)), next(enumerate("a", 2**31)), functools.lru_cache(big)(abs)(-1), [] * big)
print(io.StringIO("text").read(big), re.compile("b").search("ab", 0, big), collections.UserString("ab").count("b"))
items = [1]
items.insert(big, 2)
print(items, sum(range(2**31 - 3, 2**31 + 3)), [i for i in range(2**31 - 2, 2**31 + 1)])


class Huge:
    def __len__(self):
        return 2**50


print(len(Huge()), bool(Huge()))
longs = array("l", [2**62, -5])
view = memoryview(longs)
view[1] = -(2**40)
print(longs, longs.itemsize, array("L", [2**63]).tobytes(), view.tolist(), pickle.loads(pickle.dumps(longs)))
print([struct.calcsize(code) for code in ("l", "L", "n", "N", "P", "bl", "=l")], struct.pack("l", 2**40))
for attempt in (lambda: [1][2**40], lambda: array("b", [2**20]), lambda: 2.0**9999):
    try:
        attempt()
    except (OverflowError, IndexError) as error:
        print(type(error).__name__)
