// What only a native program can do. The first argument chooses; each case is bounded.
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define CASE(name) if (strcmp(argv[1], name) == 0)

static char *volatile kept;
static volatile int zero;

static void hold(long mebibytes) { kept = memset(malloc(mebibytes * MIB), 1, mebibytes * MIB); }

static long descend(long depth) {
  volatile char frame[1000] = {1};
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 1000];
}

static __attribute__((noinline)) int large_local(void) {
  volatile char array[512 * MIB];
  array[zero] = 1;
  return array[zero];
}

static void *spin(void *milliseconds) {
  struct timespec used;
  do {
    for (volatile int i = 0; i < 100000; i++) {}
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < (long)milliseconds);
  return NULL;
}

static void *overflow(void *unused) { return (void *)descend(-1); }
static void *rest(void *unused) { return (void *)(long)sleep(30); }
static void *grow(void *unused) { return hold(512), rest(NULL); }

static void *replace(void *unused) { return (void *)(long)execl("./main", "main", "brief peak", "80", NULL); }

static pthread_t start(void *(*work)(void *), long argument) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, work, (void *)argument) != 0) exit(9);
  return thread;
}

int main(int argc, char **argv) {
  long n = argc > 2 ? atol(argv[2]) : 0;
  CASE("null") printf("so far\n"), *kept = 1;
  CASE("past the stack") for (char *p = (char *)&n;; p += 4096) zero = *(volatile char *)p;
  CASE("divide") return n / zero;
  CASE("assert") assert(zero);
  CASE("descend") return descend(n * 1024) < 0;
  CASE("large local") return large_local();
  CASE("thread overflow") pthread_join(start(overflow, 0), NULL);
  CASE("threads") for (int i = 0; i < n; i++) start(rest, 0);
  CASE("threads in turn") for (int i = 0; i < n; i++) pthread_join(start(spin, 0), NULL);
  CASE("spin") spin((void *)n);
  CASE("spinning threads") {
    pthread_t a = start(spin, n), b = start(spin, n);
    pthread_join(a, NULL), pthread_join(b, NULL);
  }
  CASE("uncollected children") {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 20; i++) {
      if (fork() == 0) return spin((void *)(n / 10)), 0;
      wait(NULL);
    }
  }
  CASE("refused allocation") kept = malloc(n * MIB), *kept = 1;
  CASE("brief peak") hold(n), free(kept);
  CASE("hungry children") {
    for (int i = 0; i < 4; i++)
      if (fork() == 0) return hold(n), sleep(30);
    wait(NULL);
  }
  CASE("sharing children") {
    hold(n);
    for (int i = 0; i < 4; i++)
      if (fork() == 0) return spin((void *)20), 0;
    while (wait(NULL) > 0) {}
    if (vfork() == 0) spin((void *)30), _exit(0);
    return system("true");
  }
  CASE("first thread exits") start(grow, 0), pthread_exit(NULL);
  CASE("exec from a thread") start(rest, 0), pthread_join(start(replace, 0), NULL);
  CASE("unmapped shared memory") for (int i = 0; i < 8; i++) {
    char *memory = mmap(NULL, 32 * MIB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    munmap((char *)memset(memory, 1, 32 * MIB) + 65536, 32 * MIB - 65536);
  }
  CASE("socket buffers") {
    static char data[8192];
    for (int i = 0; i < 8; i++) {
      if (fork() != 0) continue;
      for (int pair[2]; socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) == 0;)
        for (int end = 0; end < 2; end++)
          while (write(pair[end], data, sizeof data) > 0) {}
      return sleep(10);
    }
    wait(NULL);
  }
  CASE("many mappings") {
    char *area = mmap(NULL, 50000 * 65536L, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (long i = 0; i < 50000; i += 2) mprotect(area + i * 65536, 65536, PROT_READ);
    for (int i = 0; i < 24; i++)
      if (fork() == 0) return sleep(30);
  }
  CASE("empty files") for (int i = 0; i < 20000; i++) {
    char name[20];
    sprintf(name, "/tmp/%d", i);
    if (close(creat(name, 0600)) != 0) return 1;
  }
  CASE("hard links") {
    if (ftruncate(creat("0.out", 0600), 6 * MIB) | link("0.out", "1.out")) return 1;
  }
  CASE("deep and locked") {
    close(creat("kept.out", 0));
    for (int i = 0; i < 3000; i++)
      if (mkdir("deep", 0700) | chdir("deep")) return 1;
    return chmod("/box", 0) | chmod("/tmp", 0);
  }
  CASE("daemon") {
    int ready[2];
    char byte;
    if (pipe(ready)) return 1;
    if (fork() == 0 && setsid() && fork() == 0) return close(ready[1]), sleep(30);
    close(ready[1]);
    return read(ready[0], &byte, 1);
  }
  CASE("stop itself") raise(SIGSTOP);
  CASE("call") {
    long result = syscall(n, argc > 3 ? atol(argv[3]) : 0, argc > 4 ? atol(argv[4]) : 0, 0, 0, 0, 0);
    printf("%d\n", result < 0 ? errno : 0);
  }
#ifdef __x86_64__
  CASE("32-bit call") __asm__ volatile("int $0x80" : : "a"(20));
#endif
  CASE("descriptors") for (int fd = 3; fd < 256; fd++) if (fcntl(fd, F_GETFD) >= 0) printf("%d\n", fd);
  CASE("change itself") {
    printf("%d\n", chmod(argv[0], 0) == 0);
    return unlink(argv[0]);
  }
  CASE("pid") printf("%d\n", getpid());
  return 0;
}
