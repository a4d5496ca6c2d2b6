import type { Example } from ".";

export const cpp: Example[] = [
  {
    name: "greeting",
    files: {
      "main.cpp": String.raw`#include <iostream>
#include <string>

int main() {
    std::string name;

    // Press Run, then type your answer in the console.
    std::cout << "What is your name? ";
    std::getline(std::cin, name);
    std::cout << "Hello, " << name << "!\n";
}
`,
    },
  },
  {
    name: "primes",
    files: {
      "main.cpp": String.raw`#include <iostream>
#include <vector>

int main() {
    const int limit = 100;
    std::vector<bool> composite(limit);
    for (int n = 2; n < limit; n++) {
        if (composite[n]) continue;
        std::cout << n << ' ';
        for (int m = n * n; m < limit; m += n) composite[m] = true;
    }
    std::cout << '\n';
}
`,
    },
  },
  {
    name: "words",
    stdin: "the quick fox jumps over the lazy dog\nthe dog barks and the fox runs\n",
    files: {
      "main.cpp": String.raw`#include <iostream>
#include <map>
#include <string>

int main() {
    // The text comes from the Input tab.
    std::map<std::string, int> counts;
    for (std::string word; std::cin >> word;) counts[word]++;

    for (const auto& [word, count] : counts) {
        std::cout << word << ' ' << count << '\n';
    }
}
`,
    },
  },
];
