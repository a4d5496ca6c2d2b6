class Cache:
    def __init__(self, capacity):
        if capacity < 1:
            raise ValueError("the capacity must be at least 1")
        self._capacity = capacity
        self._values = {}  # a dict keeps its keys in the order they were added

    def put(self, key, value):
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._capacity:
            del self._values[next(iter(self._values))]

    def get(self, key):
        if key in self._values:
            self.put(key, self._values[key])
        return self._values.get(key)

    def __len__(self):
        return len(self._values)
