import unittest

from cache import Cache


def filled(capacity, keys):
    cache = Cache(capacity)
    for key in keys:
        cache.put(key, key.upper())
    return cache


class CacheTest(unittest.TestCase):
    def test_starts_empty(self):
        self.assertEqual(len(Cache(3)), 0)
        self.assertIsNone(Cache(3).get("a"))

    def test_refuses_a_capacity_below_one(self):
        for capacity in (0, -1):
            with self.assertRaises(ValueError):
                Cache(capacity)

    def test_forgets_the_oldest_key(self):
        cache = filled(2, "abc")
        self.assertEqual([cache.get(key) for key in "abc"], [None, "B", "C"])

    def test_get_uses_a_key(self):
        cache = filled(2, "ab")
        cache.get("a")
        cache.put("c", "C")
        self.assertEqual([cache.get(key) for key in "abc"], ["A", None, "C"])

    def test_put_uses_a_key(self):
        cache = filled(2, "abac")
        self.assertEqual([cache.get(key) for key in "abc"], ["A", None, "C"])

    def test_replacing_a_value_forgets_nothing(self):
        cache = filled(2, "ab")
        cache.put("b", 0)
        self.assertEqual((cache.get("a"), cache.get("b"), len(cache)), ("A", 0, 2))

    def test_caches_share_nothing(self):
        filled(2, "a")
        self.assertIsNone(Cache(2).get("a"))
