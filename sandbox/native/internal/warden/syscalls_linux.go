package warden

import "golang.org/x/sys/unix"

// allowedCalls run whatever their arguments. Left out on purpose, besides the rare and the new, are
// io_uring, userfaultfd and perf events (large surfaces); memfd and System V and POSIX IPC (memory that
// is in no process, or outlives it); inotify (it would watch other boxes); and seccomp (a second filter
// could overrule the tracing).
func allowedCalls() []uint32 {
	return []uint32{
		// Descriptors.
		unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
		unix.SYS_PREADV, unix.SYS_PWRITEV, unix.SYS_PREADV2, unix.SYS_PWRITEV2, unix.SYS_LSEEK, unix.SYS_CLOSE,
		unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2, unix.SYS_SENDFILE, unix.SYS_COPY_FILE_RANGE,
		unix.SYS_FSTAT, unix.SYS_FSTATFS, unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FTRUNCATE, unix.SYS_FALLOCATE,
		unix.SYS_FADVISE64, unix.SYS_READAHEAD, unix.SYS_GETDENTS64, unix.SYS_FCHDIR, unix.SYS_FCHMOD, unix.SYS_FCHOWN,
		// Paths.
		unix.SYS_OPENAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2,
		unix.SYS_READLINKAT, unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_MKDIRAT, unix.SYS_MKNODAT, unix.SYS_UNLINKAT,
		unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_LINKAT, unix.SYS_SYMLINKAT, unix.SYS_TRUNCATE, unix.SYS_FCHMODAT,
		unix.SYS_FCHMODAT2, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT, unix.SYS_UMASK,
		// Waiting.
		unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
		unix.SYS_EPOLL_PWAIT2, unix.SYS_EVENTFD2, unix.SYS_SIGNALFD4, unix.SYS_FUTEX, unix.SYS_SCHED_YIELD,
		// Memory.
		unix.SYS_BRK, unix.SYS_MUNMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MSYNC, unix.SYS_MEMBARRIER,
		// Processes.
		unix.SYS_EXECVE, unix.SYS_EXECVEAT, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4, unix.SYS_WAITID,
		unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_SETSID, unix.SYS_SETPGID,
		// Signals.
		unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGPENDING,
		unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK, unix.SYS_RESTART_SYSCALL,
		// Time.
		unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_NANOSLEEP, unix.SYS_GETTIMEOFDAY,
		unix.SYS_TIMES, unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME,
		unix.SYS_TIMER_GETTIME, unix.SYS_TIMER_GETOVERRUN, unix.SYS_TIMER_DELETE, unix.SYS_TIMERFD_CREATE,
		unix.SYS_TIMERFD_SETTIME, unix.SYS_TIMERFD_GETTIME,
		// Facts.
		unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETSID, unix.SYS_GETPGID, unix.SYS_GETUID,
		unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS,
		unix.SYS_CAPGET, unix.SYS_GETRLIMIT, unix.SYS_GETRUSAGE, unix.SYS_GETPRIORITY, unix.SYS_GETCPU, unix.SYS_GETRANDOM,
		unix.SYS_UNAME, unix.SYS_SYSINFO, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM, unix.SYS_SCHED_GETSCHEDULER,
		unix.SYS_SCHED_GET_PRIORITY_MAX, unix.SYS_SCHED_GET_PRIORITY_MIN,
		// Sockets.
		unix.SYS_BIND, unix.SYS_LISTEN, unix.SYS_ACCEPT, unix.SYS_ACCEPT4, unix.SYS_SHUTDOWN, unix.SYS_GETSOCKNAME,
		unix.SYS_GETPEERNAME, unix.SYS_GETSOCKOPT, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_SENDMSG, unix.SYS_RECVMSG,
		// Identity: a box has one user, and posix_spawn sets it again.
		unix.SYS_SETUID, unix.SYS_SETGID, unix.SYS_SETREUID, unix.SYS_SETREGID, unix.SYS_SETRESUID, unix.SYS_SETRESGID,
	}
}

// privilegedCalls fail as they would for any user without rights.
func privilegedCalls() []uint32 {
	return []uint32{
		unix.SYS_PRLIMIT64, unix.SYS_CAPSET, unix.SYS_SETGROUPS, unix.SYS_MLOCK, unix.SYS_MLOCK2, unix.SYS_MLOCKALL,
		unix.SYS_MUNLOCK, unix.SYS_MUNLOCKALL, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
		unix.SYS_PERSONALITY,
	}
}

// forbiddenCalls have no use but to attack the sandbox, so they end the run with their name.
func forbiddenCalls() map[uint32]string {
	return map[uint32]string{
		unix.SYS_CLONE:             "clone with a new namespace or without tracing",
		unix.SYS_PTRACE:            "ptrace",
		unix.SYS_PROCESS_VM_READV:  "process_vm_readv",
		unix.SYS_PROCESS_VM_WRITEV: "process_vm_writev",
		unix.SYS_MOUNT:             "mount",
		unix.SYS_UMOUNT2:           "umount2",
		unix.SYS_PIVOT_ROOT:        "pivot_root",
		unix.SYS_CHROOT:            "chroot",
		unix.SYS_FSOPEN:            "fsopen",
		unix.SYS_FSMOUNT:           "fsmount",
		unix.SYS_FSPICK:            "fspick",
		unix.SYS_MOVE_MOUNT:        "move_mount",
		unix.SYS_OPEN_TREE:         "open_tree",
		unix.SYS_MOUNT_SETATTR:     "mount_setattr",
		unix.SYS_UNSHARE:           "unshare",
		unix.SYS_SETNS:             "setns",
		unix.SYS_OPEN_BY_HANDLE_AT: "open_by_handle_at",
		unix.SYS_BPF:               "bpf",
		unix.SYS_ADD_KEY:           "add_key",
		unix.SYS_REQUEST_KEY:       "request_key",
		unix.SYS_KEYCTL:            "keyctl",
		unix.SYS_INIT_MODULE:       "init_module",
		unix.SYS_FINIT_MODULE:      "finit_module",
		unix.SYS_DELETE_MODULE:     "delete_module",
		unix.SYS_KEXEC_LOAD:        "kexec_load",
		unix.SYS_KEXEC_FILE_LOAD:   "kexec_file_load",
		unix.SYS_REBOOT:            "reboot",
		unix.SYS_SWAPON:            "swapon",
		unix.SYS_SWAPOFF:           "swapoff",
		unix.SYS_ACCT:              "acct",
		unix.SYS_QUOTACTL:          "quotactl",
		unix.SYS_SYSLOG:            "syslog",
		unix.SYS_SETHOSTNAME:       "sethostname",
		unix.SYS_SETDOMAINNAME:     "setdomainname",
		unix.SYS_SETTIMEOFDAY:      "settimeofday",
		unix.SYS_CLOCK_SETTIME:     "clock_settime",
	}
}
