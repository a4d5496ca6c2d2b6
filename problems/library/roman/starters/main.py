def roman(n):
    return ""
