import re
from collections import Counter
from pathlib import Path

ignored = set(Path("ignored.txt").read_text().split())
words = re.findall("[a-z]+", Path("text.txt").read_text().lower())
counts = Counter(word for word in words if word not in ignored)
top = counts.most_common(3)
Path("top.txt").write_text("".join(f"{word} {count}\n" for word, count in top))
