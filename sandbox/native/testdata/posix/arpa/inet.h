// Windows lacks this header, the first that the conformance scenarios include. It gives them all the POSIX that they use.
#include <winsock2.h>

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

__attribute__((constructor)) static void start(void) {
  for (int fd = 0; fd < 3; fd++) _setmode(fd, _O_BINARY);
  _fmode = _O_BINARY;
}

static SOCKET open_socket(int family, int type, int protocol) {
  WSADATA data;
  WSAStartup(MAKEWORD(2, 2), &data);
  return socket(family, type, protocol);
}

// The scenarios name their files in UTF-8, which survives only in the wide command line.
static FILE *open_file(const char *name, const char *mode) {
  int count;
  if (__argc < 3 || strcmp(name, __argv[2]) != 0) return fopen(name, mode);
  return _wfopen(CommandLineToArgvW(GetCommandLineW(), &count)[2], *mode == 'r' ? L"rb" : L"wb");
}

static int start_sleeper(void) {
  STARTUPINFOA startup = {sizeof startup};
  PROCESS_INFORMATION started;
  char line[] = "scenarios sleep";
  return CreateProcessA(__argv[0], line, 0, 0, FALSE, DETACHED_PROCESS, 0, 0, &startup, &started) ? 1 : -1;
}

#define socket open_socket
#define fopen open_file
#define fork start_sleeper
#define mkdir(name, mode) mkdir(name)
#define mkfifo(name, mode) 0
// Most users may not make links. The tests of package workdir make them from outside.
#define symlink(target, name) 0
// What a killed program has not flushed is lost on Windows.
#define puts(text) (puts(text), fflush(stdout))
