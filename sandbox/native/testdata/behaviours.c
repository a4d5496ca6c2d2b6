// What the native sandbox must cope with on Windows, beyond the conformance scenarios. The first argument chooses one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define BEHAVIOUR(name) if (strcmp(argv[1], name) == 0)

static int *volatile nowhere;
static volatile int zero;

int main(int argc, char **argv) {
  BEHAVIOUR("null") return *nowhere;
  BEHAVIOUR("divide") return argc / zero;
  BEHAVIOUR("trap") __builtin_trap();
  BEHAVIOUR("negative") return -1;
  BEHAVIOUR("args") for (int i = 2; i < argc; i++) printf("[%s]", argv[i]);
  BEHAVIOUR("signal") SetEvent((HANDLE)(ULONG_PTR)atoll(argv[2]));
  BEHAVIOUR("scribble") {
    DWORD written;
    printf(WriteFile(GetStdHandle(STD_INPUT_HANDLE), "x", 1, &written, 0) ? "written" : "refused");
  }
  BEHAVIOUR("sleep") {
    printf("%lu\n", GetCurrentProcessId());
    fflush(stdout);
    Sleep(120 * 1000);
  }
  BEHAVIOUR("orphan") {
    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION child;
    char line[] = "behaviours sleep";
    if (!CreateProcessA(argv[0], line, 0, 0, FALSE, DETACHED_PROCESS, 0, 0, &startup, &child)) return 1;
    printf("%lu", child.dwProcessId);
  }
  return 0;
}
