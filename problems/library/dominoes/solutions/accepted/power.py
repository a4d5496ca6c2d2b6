# The count for n = 2k obeys f(k) = 4 f(k - 1) - f(k - 2), with f(0) = 1 and f(1) = 3.
# So if x^k = a + b x modulo x^2 - 4x + 1, then f(k) = a + 3b.
MODULUS = 10**9 + 7


def multiply(p, q):
    square = p[1] * q[1]
    return (p[0] * q[0] - square) % MODULUS, (p[0] * q[1] + p[1] * q[0] + 4 * square) % MODULUS


k, odd = divmod(int(input()), 2)
result, power = (1, 0), (0, 1)
while k:
    if k % 2:
        result = multiply(result, power)
    power = multiply(power, power)
    k //= 2
print(0 if odd else (result[0] + 3 * result[1]) % MODULUS)
