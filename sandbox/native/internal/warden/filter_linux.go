package warden

import (
	"maps"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/tryout-judge/tryout/sandbox/confine/seccomp"
)

// The notes with which the filter hands a call to judgeCall.
const (
	noteForbidden = iota
	noteForeign
	noteConnect
	noteSignal
	noteMap
	noteRemap
	noteSharedMap
)

// largeMapping is the size from which a request for memory is shown to the warden.
const largeMapping = 64 << 20

// filter answers a call in one of four ways: it runs; it fails, as it might on an older kernel, which is
// the answer to all that is not listed; the warden looks at it first; or it ends the run as forbidden.
func filter(k key) seccomp.Filter {
	var keyed []seccomp.Rule
	for _, call := range []uint32{unix.SYS_PTRACE, unix.SYS_KILL, unix.SYS_MOUNT, unix.SYS_UMOUNT2, unix.SYS_KCMP, unix.SYS_CAPSET} {
		keyed = append(keyed, seccomp.On(call, seccomp.Allow, seccomp.Arg(5).Is(uint32(k)), seccomp.Arg(5).High().Is(uint32(k>>32))))
	}
	return seccomp.Filter{
		Rules: slices.Concat(keyed, memoryRules(), fileRules(), processRules(), socketRules(),
			seccomp.Each(seccomp.Allow, slices.Concat(allowedCalls(), allowedOldCalls())...),
			seccomp.Each(seccomp.Fail(unix.EPERM), privilegedCalls()...),
			seccomp.Each(seccomp.Trace(noteForbidden), slices.Sorted(maps.Keys(forbiddenCalls()))...)),
		Default: seccomp.Fail(unix.ENOSYS),
		Foreign: seccomp.Trace(noteForeign),
	}
}

func memoryRules() []seccomp.Rule {
	size, newSize, protection, flags := seccomp.Arg(1), seccomp.Arg(2), seccomp.Arg(2), seccomp.Arg(3)
	// Runtimes set address space aside with these flags, and mean to use little of it.
	const reserving = unix.MAP_NORESERVE | unix.MAP_STACK | unix.MAP_FIXED
	const sharedAnonymous = unix.MAP_SHARED | unix.MAP_ANONYMOUS
	writable, allocating := protection.HasAny(unix.PROT_WRITE), flags.Masked(reserving|unix.MAP_ANONYMOUS, unix.MAP_ANONYMOUS)
	return []seccomp.Rule{
		seccomp.On(unix.SYS_MMAP, seccomp.Fail(unix.ENOMEM), flags.HasAny(unix.MAP_HUGETLB)),
		seccomp.On(unix.SYS_MMAP, seccomp.Trace(noteSharedMap), flags.Masked(sharedAnonymous, sharedAnonymous)),
		seccomp.On(unix.SYS_MMAP, seccomp.Trace(noteMap), writable, allocating, size.AtLeast(largeMapping)),
		seccomp.On(unix.SYS_MMAP, seccomp.Trace(noteMap), writable, allocating, size.High().AtLeast(1)),
		seccomp.On(unix.SYS_MMAP, seccomp.Allow),
		seccomp.On(unix.SYS_MREMAP, seccomp.Trace(noteRemap), newSize.AtLeast(largeMapping)),
		seccomp.On(unix.SYS_MREMAP, seccomp.Trace(noteRemap), newSize.High().AtLeast(1)),
		seccomp.On(unix.SYS_MREMAP, seccomp.Allow),
	}
}

func fileRules() []seccomp.Rule {
	command, pretend := seccomp.Arg(1), seccomp.Fail(0)
	const fionread, fionbio, fionclex, fioclex = unix.TIOCINQ, 0x5421, 0x5450, 0x5451
	return slices.Concat(
		seccomp.ForValues(unix.SYS_FCNTL, command, seccomp.Allow, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
			unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETLK, unix.F_OFD_GETLK, unix.F_GETPIPE_SZ),
		// A real lock on a toolchain's file would reach other boxes and the host.
		seccomp.ForValues(unix.SYS_FCNTL, command, pretend, unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_SETLK, unix.F_OFD_SETLKW),
		seccomp.Each(pretend, unix.SYS_FLOCK, unix.SYS_SYNC, unix.SYS_SYNCFS),
		seccomp.Each(seccomp.Fail(unix.EINVAL), unix.SYS_FCNTL),
		seccomp.ForValues(unix.SYS_IOCTL, command, seccomp.Allow, unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, fionread, fionbio, fionclex, fioclex),
		// The terminal must stay as the server set it, and Node aborts when it is told so.
		seccomp.ForValues(unix.SYS_IOCTL, command, pretend, unix.TCSETS, unix.TCSETSW, unix.TCSETSF, unix.TCSETS2, unix.TCSETSW2, unix.TCSETSF2),
		seccomp.Each(seccomp.Fail(unix.ENOTTY), unix.SYS_IOCTL),
		seccomp.Each(seccomp.Fail(unix.EOPNOTSUPP), unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
			unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_FGETXATTR, unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR, unix.SYS_FLISTXATTR,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR),
	)
}

// processRules keep a program among its own, traced, processes. The flags of clone3 are out of a
// filter's sight, so it is not listed, and libc falls back on clone.
func processRules() []seccomp.Rule {
	first, second, third := seccomp.Arg(0), seccomp.Arg(1), seccomp.Arg(2)
	const escaping = unix.CLONE_UNTRACED | unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
		unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	return slices.Concat(
		[]seccomp.Rule{
			seccomp.On(unix.SYS_CLONE, seccomp.Allow, first.Masked(escaping, 0)),
			seccomp.On(unix.SYS_TGKILL, seccomp.Trace(noteSignal), first.Is(1)),
			seccomp.On(unix.SYS_TGKILL, seccomp.Allow),
			seccomp.On(unix.SYS_PRLIMIT64, seccomp.Allow, third.Is(0), third.High().Is(0)),
			seccomp.On(unix.SYS_PRLIMIT64, seccomp.Fail(0), second.Is(unix.RLIMIT_CORE)),
			seccomp.On(unix.SYS_PRLIMIT64, seccomp.Allow, first.Is(0)),
			seccomp.On(unix.SYS_SETRLIMIT, seccomp.Fail(0), first.Is(unix.RLIMIT_CORE)),
			seccomp.On(unix.SYS_SETRLIMIT, seccomp.Allow),
		},
		seccomp.Each(seccomp.Trace(noteSignal), unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO),
		seccomp.ForValues(unix.SYS_PRCTL, first, seccomp.Allow, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_PDEATHSIG,
			unix.PR_GET_PDEATHSIG, unix.PR_GET_DUMPABLE, unix.PR_CAPBSET_READ, unix.PR_GET_NO_NEW_PRIVS, unix.PR_SVE_GET_VL),
		seccomp.Each(seccomp.Fail(unix.EINVAL), unix.SYS_PRCTL),
		// A program that chose its core or its priority could spend its time waiting, on purpose, for a busy one.
		seccomp.Each(seccomp.Fail(0), unix.SYS_SCHED_SETAFFINITY, unix.SYS_SETPRIORITY),
	)
}

// socketRules let a program make the sockets that runtimes make as they start. They lead nowhere.
func socketRules() []seccomp.Rule {
	family, kind, protocol := seccomp.Arg(0), seccomp.Arg(1), seccomp.Arg(2)
	const kindMask = 0xf
	rules := []seccomp.Rule{
		seccomp.On(unix.SYS_SOCKET, seccomp.Allow, family.Is(unix.AF_UNIX)),
		seccomp.On(unix.SYS_SOCKETPAIR, seccomp.Allow, family.Is(unix.AF_UNIX)),
		seccomp.On(unix.SYS_CONNECT, seccomp.Trace(noteConnect)),
	}
	for _, internet := range []uint32{unix.AF_INET, unix.AF_INET6} {
		for plain, its := range map[uint32]uint32{unix.SOCK_STREAM: unix.IPPROTO_TCP, unix.SOCK_DGRAM: unix.IPPROTO_UDP} {
			rules = append(rules,
				seccomp.On(unix.SYS_SOCKET, seccomp.Allow, family.Is(internet), kind.Masked(kindMask, plain), protocol.Is(0)),
				seccomp.On(unix.SYS_SOCKET, seccomp.Allow, family.Is(internet), kind.Masked(kindMask, plain), protocol.Is(its)))
		}
	}
	return slices.Concat(rules,
		seccomp.Each(seccomp.Fail(unix.EAFNOSUPPORT), unix.SYS_SOCKET, unix.SYS_SOCKETPAIR),
		// Options are how buffers grow and how little-used parts of the kernel are reached.
		seccomp.Each(seccomp.Fail(0), unix.SYS_SETSOCKOPT))
}
