"""Splitting, joining, slicing and matching text."""

import re


def main():
    text = " ".join(f"word{i % 613} Level{i % 17} {i * i % 1009}" for i in range(40_000))
    palindromes = vowels = 0
    for _ in range(3):
        for word in text.lower().split():
            palindromes += word == word[::-1]
            if word.startswith("w") and not word.isdigit():
                vowels += len(word.replace("o", "oo").strip("w"))
    shifted = "".join(chr((ord(letter) - 94) % 26 + 97) if letter.isalpha() else letter for letter in text)
    print(palindromes, vowels, shifted[:30], len(re.findall(r"[a-z]+(\d+)\b", text)))


main()
