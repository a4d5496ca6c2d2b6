// The conformance scenarios in C. The first argument chooses one.
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MIB (1 << 20)
#define SCENARIO(name) if (strcmp(argv[1], name) == 0)

extern char **environ;
static char block[MIB];
static char *volatile kept;

static int recurse(int depth) {
  volatile char frame[200] = {1};
  return recurse(depth + 1) + frame[depth % 200];
}

static void hold(size_t bytes) { kept = memset(malloc(bytes), 1, bytes); }

static void copy(FILE *from) {
  for (size_t n; (n = fread(block, 1, sizeof block, from)) > 0;) fwrite(block, 1, n, stdout);
}

static int put(const char *name, const char *text) {
  FILE *file = fopen(name, "w");
  return file && fputs(text, file) >= 0 && fclose(file) == 0;
}

int main(int argc, char **argv) {
  int count = argc > 2 ? atoi(argv[2]) : 0;
  char line[100];
  SCENARIO("exit") {
    puts("out");
    fputs("err\n", stderr);
    return 3;
  }
  SCENARIO("loop") {
    puts("started");
    for (;;) {}
  }
  SCENARIO("copy") {
    puts("started");
    for (hold(16 * MIB);;) memcpy(kept, kept + 8 * MIB, 8 * MIB);
  }
  SCENARIO("sleep") {
    puts("started");
    for (;;) sleep(1000);
  }
  SCENARIO("recurse") return recurse(0);
  SCENARIO("hold") {
    hold((size_t)count * MIB);
    puts("held");
  }
  SCENARIO("grow") for (int i = 0; i < 1024; i++) hold(MIB);
  SCENARIO("huge") hold(1536L * MIB);
  SCENARIO("flood") for (;;) {
    fprintf(stdout, "%999d\n", 1);
    fprintf(stderr, "%999d\n", 2);
  }
  SCENARIO("fill") {
    for (int i = 0; i < count; i++) {
      sprintf(line, "file%d", i);
      FILE *file = fopen(line, "w");
      for (int j = 0; j < atoi(argv[3]); j++)
        if (!file || fwrite(block, MIB, 1, file) != 1) return 1;
      fclose(file);
    }
    puts("filled");
  }
  SCENARIO("fork") for (int i = 0; i < count; i++) {
    if (fork() == 0) _exit(sleep(30));
    if (i == count - 1) sleep(30);
  }
  SCENARIO("read") {
    FILE *file = fopen(argv[2], "r");
    if (file) copy(file);
    else puts("unreadable");
  }
  SCENARIO("write") puts(put(argv[2], "changed\n") ? "written" : "unwritable");
  SCENARIO("connect") {
    struct sockaddr_in address = {AF_INET, htons(count), {htonl(INADDR_LOOPBACK)}};
    puts("trying");
    fflush(stdout);
    if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0) puts("connected");
  }
  SCENARIO("env") for (char **variable = environ; *variable; variable++) puts(*variable);
  SCENARIO("cat") copy(stdin);
  SCENARIO("stat") {
    struct stat input;
    fstat(0, &input);
    printf("%s %ld\n", S_ISREG(input.st_mode) ? "regular" : "other", (long)input.st_size);
  }
  SCENARIO("greet") {
    printf("Name: ");
    if (scanf("%99s", line) == 1) printf("Hello, %s\n", line);
  }
  SCENARIO("wake") for (getchar();;) {}
  SCENARIO("leave") {
    mkdir("sub", 0700);
    put("a.out", "a");
    put("sub/b.out", "b");
    put("sub/c.txt", "c");
    put("d.txt", "d");
    mkdir("folder.out", 0700);
    if (symlink("d.txt", "near.out") | symlink("/etc/passwd", "far.out") | symlink("sub", "linked") | mkfifo("pipe.out", 0600)) return 1;
    puts("left");
  }
  return 0;
}
