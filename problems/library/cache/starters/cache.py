class Cache:
    def __init__(self, capacity):
        pass

    def put(self, key, value):
        pass

    def get(self, key):
        return None

    def __len__(self):
        return 0
