"""Dynamic programming and a sieve over lists."""


def common_subsequence(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table[-1][-1]


def count_primes(limit):
    prime = [True] * limit
    for i in range(2, limit):
        if prime[i]:
            for j in range(i * i, limit, i):
                prime[j] = False
    return sum(prime) - 2


print(common_subsequence("abcde" * 160, "badce" * 160), count_primes(1_000_000))
