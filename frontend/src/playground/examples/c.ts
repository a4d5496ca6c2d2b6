import type { Example } from ".";

export const c: Example[] = [
  {
    name: "greeting",
    files: {
      "main.c": String.raw`#include <stdio.h>

int main(void) {
    char name[64];

    // Press Run, then type your answer in the console.
    printf("What is your name? ");
    if (scanf(" %63[^\n]", name) == 1) {
        printf("Hello, %s!\n", name);
    }
    return 0;
}
`,
    },
  },
  {
    name: "primes",
    files: {
      "main.c": String.raw`#include <stdbool.h>
#include <stdio.h>

#define LIMIT 100

int main(void) {
    bool composite[LIMIT] = {false};
    for (int n = 2; n < LIMIT; n++) {
        if (composite[n]) continue;
        printf("%d ", n);
        for (int m = n * n; m < LIMIT; m += n) composite[m] = true;
    }
    printf("\n");
    return 0;
}
`,
    },
  },
  {
    name: "files",
    files: {
      "main.c": String.raw`#include <stdio.h>

#include "geometry.h"

int main(void) {
    printf("%g\n", distance((Point){0, 0}, (Point){3, 4}));
    return 0;
}
`,
      "geometry.h": `#pragma once

typedef struct {
    double x, y;
} Point;

double distance(Point a, Point b);
`,
      "geometry.c": `#include "geometry.h"

#include <math.h>

double distance(Point a, Point b) {
    return hypot(a.x - b.x, a.y - b.y);
}
`,
    },
  },
];
