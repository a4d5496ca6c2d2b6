package wasi

import "github.com/tryout-judge/tryout/wasmrt/internal/memfs"

// Module is the name under which guests import Functions.
const Module = "wasi_snapshot_preview1"

// A Function is one system call. Its arguments are zero-extended.
type Function struct {
	Name   string
	Params string // a letter each: i for 32 bits, I for 64
	Call   func(s *System, m Memory, args []uint64) Errno
}

// Returns reports whether the function has a result, which is then an Errno.
func (f Function) Returns() bool { return f.Name != "proc_exit" }

// Functions lists all of preview 1.
func Functions() []Function {
	return []Function{
		{"args_get", "ii", func(s *System, m Memory, a []uint64) Errno { return putStrings(m, s.Args, a[0], a[1]) }},
		{"args_sizes_get", "ii", func(s *System, m Memory, a []uint64) Errno { return putSizes(m, s.Args, a[0], a[1]) }},
		{"environ_get", "ii", func(s *System, m Memory, a []uint64) Errno { return putStrings(m, s.Env, a[0], a[1]) }},
		{"environ_sizes_get", "ii", func(s *System, m Memory, a []uint64) Errno { return putSizes(m, s.Env, a[0], a[1]) }},
		{"clock_res_get", "ii", (*System).clockResolution},
		{"clock_time_get", "iIi", (*System).clockTime},
		{"fd_advise", "iIIi", onFile(nothing)},
		{"fd_allocate", "iII", onFile((*System).allocate)},
		{"fd_close", "i", (*System).close},
		{"fd_datasync", "i", onFile(nothing)},
		{"fd_fdstat_get", "ii", onFile((*System).describe)},
		{"fd_fdstat_set_flags", "ii", onFile((*System).setFlags)},
		{"fd_fdstat_set_rights", "iII", onFile(refuse(eUnsupported))},
		{"fd_filestat_get", "ii", onFile((*System).stat)},
		{"fd_filestat_set_size", "iI", onFile((*System).truncate)},
		{"fd_filestat_set_times", "iIIi", onFile((*System).touch)},
		{"fd_pread", "iiiIi", onFile(atOffset((*System).read))},
		{"fd_prestat_dir_name", "iii", onFile((*System).preopenedName)},
		{"fd_prestat_get", "ii", onFile((*System).preopened)},
		{"fd_pwrite", "iiiIi", onFile(atOffset((*System).write))},
		{"fd_read", "iiii", onFile(atPosition((*System).read))},
		{"fd_readdir", "iiiIi", onFile((*System).readDir)},
		{"fd_renumber", "ii", (*System).renumber},
		{"fd_seek", "iIii", onFile((*System).seek)},
		{"fd_sync", "i", onFile(nothing)},
		{"fd_tell", "ii", onFile((*System).tell)},
		{"fd_write", "iiii", onFile(atPosition((*System).write))},
		{"path_create_directory", "iii", onName((*memfs.FS).Mkdir)},
		{"path_filestat_get", "iiiii", (*System).statPath},
		{"path_filestat_set_times", "iiiiIIi", (*System).touchPath},
		{"path_link", "iiiiiii", (*System).link},
		{"path_open", "iiiiiIIii", (*System).open},
		{"path_readlink", "iiiiii", (*System).readLink},
		{"path_remove_directory", "iii", onName((*memfs.FS).Rmdir)},
		{"path_rename", "iiiiii", (*System).rename},
		{"path_symlink", "iiiii", (*System).symlink},
		{"path_unlink_file", "iii", onName((*memfs.FS).Unlink)},
		{"poll_oneoff", "iiii", (*System).poll},
		{"proc_exit", "i", (*System).exit},
		{"proc_raise", "i", func(*System, Memory, []uint64) Errno { return eUnsupported }},
		{"random_get", "ii", (*System).random},
		{"sched_yield", "", func(*System, Memory, []uint64) Errno { return success }},
		{"sock_accept", "iii", onFile(refuse(eNotSocket))},
		{"sock_recv", "iiiiii", onFile(refuse(eNotSocket))},
		{"sock_send", "iiiii", onFile(refuse(eNotSocket))},
		{"sock_shutdown", "ii", onFile(refuse(eNotSocket))},
	}
}

// A fileCall gets the arguments that follow its descriptor.
type fileCall func(s *System, m Memory, d *descriptor, args []uint64) Errno

func onFile(call fileCall) func(*System, Memory, []uint64) Errno {
	return func(s *System, m Memory, args []uint64) Errno {
		d := s.descriptor(args[0])
		if d == nil {
			return eBadFile
		}
		return call(s, m, d, args[1:])
	}
}

func nothing(*System, Memory, *descriptor, []uint64) Errno { return success }

func refuse(errno Errno) fileCall {
	return func(*System, Memory, *descriptor, []uint64) Errno { return errno }
}
