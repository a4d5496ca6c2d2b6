package confine

import (
	"slices"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/confine/seccomp"
)

// pagemapScan asks which of a process's own pages it has written to.
const pagemapScan = 0xc0606610

// filter allows what the Go runtime, libc's threads and a JIT compiler with a cache on disk need.
func filter(pid uint32, writes bool) seccomp.Filter {
	first, second := seccomp.Arg(0), seccomp.Arg(1)
	rules := slices.Concat(
		[]seccomp.Rule{
			seccomp.On(unix.SYS_CLONE, seccomp.Allow, first.HasAny(unix.CLONE_THREAD)),
			// A filter cannot read clone3's flags. This error sends libc back to clone.
			seccomp.On(unix.SYS_CLONE3, seccomp.Fail(unix.ENOSYS)),
			seccomp.On(unix.SYS_TGKILL, seccomp.Allow, first.Is(pid)),
			seccomp.On(unix.SYS_KILL, seccomp.Allow, first.Is(pid)),
			seccomp.On(unix.SYS_PRLIMIT64, seccomp.Allow, first.Is(0)),
			seccomp.On(unix.SYS_PRCTL, seccomp.Allow, first.Is(unix.PR_SET_VMA)),
			seccomp.On(unix.SYS_IOCTL, seccomp.Allow, second.Is(pagemapScan)),
		},
		pathRules(writes),
		seccomp.ForValues(unix.SYS_FCNTL, second, seccomp.Allow, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
			unix.F_DUPFD_CLOEXEC, unix.F_ADD_SEALS, unix.F_GET_SEALS),
		seccomp.Each(seccomp.Allow,
			// Memory.
			unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MINCORE,
			unix.SYS_BRK, unix.SYS_MEMBARRIER, unix.SYS_MEMFD_CREATE,
			// Threads and signals.
			unix.SYS_FUTEX, unix.SYS_SCHED_YIELD, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
			unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_EXIT,
			unix.SYS_EXIT_GROUP, unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN,
			unix.SYS_SIGALTSTACK, unix.SYS_RESTART_SYSCALL, unix.SYS_UNAME, unix.SYS_GETRANDOM,
			// Time.
			unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_NANOSLEEP,
			unix.SYS_CLOCK_NANOSLEEP, unix.SYS_GETRUSAGE, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE,
			unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_DELETE,
			// Open descriptors.
			unix.SYS_READ, unix.SYS_READV, unix.SYS_PREAD64, unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_PWRITE64,
			unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_FSTAT, unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FTRUNCATE,
			unix.SYS_FALLOCATE, unix.SYS_FLOCK, unix.SYS_GETDENTS64, unix.SYS_COPY_FILE_RANGE, unix.SYS_PIPE2,
			unix.SYS_EVENTFD2, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_PWAIT2,
			unix.SYS_PPOLL, unix.SYS_RECVMSG, unix.SYS_SENDMSG, unix.SYS_SHUTDOWN, unix.SYS_GETSOCKOPT,
			unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME,
		),
	)
	return seccomp.Filter{Rules: rules, Default: seccomp.Fail(unix.EPERM), Foreign: seccomp.Kill}
}

// pathRules leave paths to Landlock, which does not judge chmod, chown or utimes, so those are left out.
// A process with nothing to write is kept from it here too, for kernels without Landlock.
func pathRules(writes bool) []seccomp.Rule {
	flags, denied := seccomp.Arg(2), seccomp.Fail(unix.EACCES)
	reading := seccomp.Each(seccomp.Allow, unix.SYS_OPENAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_READLINKAT, unix.SYS_GETCWD)
	if !writes {
		return slices.Insert(reading, 0, seccomp.On(unix.SYS_OPENAT, denied, flags.HasAny(unix.O_ACCMODE|unix.O_CREAT|unix.O_TRUNC)))
	}
	return slices.Concat(
		// Landlock before version 3 lets a file that is opened for reading be truncated.
		[]seccomp.Rule{seccomp.On(unix.SYS_OPENAT, denied, flags.Masked(unix.O_ACCMODE|unix.O_TRUNC, unix.O_TRUNC))},
		reading,
		seccomp.Each(seccomp.Allow, unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2))
}
