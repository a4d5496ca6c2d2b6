VALUES = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}


def roman(n):
    numeral = ""
    for symbol, value in VALUES.items():
        count, n = divmod(n, value)
        numeral += symbol * count
    return numeral
