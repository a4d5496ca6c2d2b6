// Package guest holds the interpreters that wasmrt runs, built by the recipes beside it.
//
// A guest is a WASI preview 1 reactor and a read-only tree of files, seen from the root ("/usr/lib/...").
// Descriptor 3 is the one preopened folder, "/". The module exports its memory and:
//
//	_initialize()
//	tryout_warm() i32   once, before the snapshot; leaves no file open and returns 0
//	tryout_run() i32    once in each copy of the snapshot; returns the exit code, or calls proc_exit
//
// tryout_run reads its arguments and environment through WASI afresh, starts in sandbox.WorkDir,
// and reseeds whatever is random. Arguments follow the real interpreter's ("python main.py a b",
// "node main.js a b"), with one addition: "--compile ENTRY FILE..." checks the syntax of every file,
// explains an error on stderr and exits with 1. It may leave bytecode in the work folder, in files
// named "*.bytecode", which a later run that finds them loads and removes.
//
// Beside WASI, a guest may import from the module "tryout":
//
//	lacks(text, length i32)          the program asked for what this engine does not have
//	stack_overflow()                 the C stack is used up; does not return
//	output_buffer(fd, header i32)    header points to {data, length u32}: output that the guest has not
//	                                 written yet, which the host delivers if it stops the program
//
// The C stack lies first in memory, so that running off its end traps. The host notes a refused
// memory.grow, and reports the memory limit if the program then fails.
package guest
