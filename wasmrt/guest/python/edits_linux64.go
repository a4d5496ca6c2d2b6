package python

import (
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// in makes edits of one file from pairs of old and new text.
func in(file string, pairs ...string) []recipe.Edit {
	var edits []recipe.Edit
	for pair := range slices.Chunk(pairs, 2) {
		edits = append(edits, recipe.Edit{File: file, Old: pair[0], New: pair[1]})
	}
	return edits
}

// hashEdits make hashes 64 bits wide, so that sets iterate in the order that they have natively.
func hashEdits() []recipe.Edit {
	return slices.Concat(
		in("Include/pyport.h",
			"SIZEOF_PY_HASH_T SIZEOF_SIZE_T", "SIZEOF_PY_HASH_T 8",
			"SIZEOF_PY_UHASH_T SIZEOF_SIZE_T", "SIZEOF_PY_UHASH_T 8",
			"Py_ssize_t Py_hash_t;", "int64_t Py_hash_t;",
			"size_t Py_uhash_t;", "uint64_t Py_uhash_t;"),
		in("Include/cpython/pyhash.h", "PyHASH_BITS 31", "PyHASH_BITS 61", "((size_t)1 <<", "((uint64_t)1 <<"),
		in("Include/internal/pycore_pyhash.h", "Py_BUILD_ASSERT(sizeof(x) == sizeof(Py_hash_t));", ""),
		in("Objects/setobject.c", "size_t perturb", "Py_uhash_t perturb"),
		in("Objects/dictobject.c", "size_t perturb", "Py_uhash_t perturb", "perturb = (size_t)hash", "perturb = hash"),
		in("Objects/typeobject.c",
			"Py_ssize_t h;", "Py_hash_t h;",
			"h = PyLong_AsSsize_t(res);", "h = PyLong_AsLongLong(res);",
			"return PyLong_FromSsize_t(res);", "return PyLong_FromLongLong(res);"),
		in("Python/bltinmodule.c", "PyLong_FromSsize_t(x)", "PyLong_FromLongLong(x)"),
		in("Python/sysmodule.c", "PyLong_FromSsize_t(_PyHASH_MODULUS)", "PyLong_FromLongLong(_PyHASH_MODULUS)"),
		in("Modules/_randommodule.c", "PyLong_FromSize_t((size_t)hash)", "PyLong_FromUnsignedLongLong(hash)"),
		// The modulus 2**61-1 and the inverse of ten, in libmpdec's words of nine digits.
		in("Modules/_decimal/_decimal.c",
			"_PyHASH_BITS == 31", "_PyHASH_BITS == 61",
			"p_data[2] = {147483647UL, 2}", "p_data[3] = {213693951, 305843009, 2}",
			"p_data[2] = {503238553UL, 1}", "p_data[3] = {292324556, 75258708, 2}",
			"0, 10, 2, 2, ", "0, 19, 3, 3, ",
			"result = mpd_qget_ssize(tmp", "result = mpd_qget_i64(tmp"),
	)
}

// sizeEdits give sys.maxsize its native value, and let lengths and indexes that need no memory reach it.
func sizeEdits() []recipe.Edit {
	return slices.Concat(
		in("Python/sysmodule.c", "PyLong_FromSsize_t(PY_SSIZE_T_MAX)", "PyLong_FromLongLong(INT64_MAX)"),
		in("Objects/rangeobject.c", "static Py_ssize_t\nrange_length(",
			"PyObject *tryout_range_length(PyObject *r) { return ((rangeobject *)r)->length; }\n\nstatic Py_ssize_t\nrange_length("),
		in("Python/bltinmodule.c",
			"Py_ssize_t res;\n\n    res = PyObject_Size(obj);", "int64_t res = tryout_length(obj);",
			"return PyLong_FromSsize_t(res);", "return PyLong_FromLongLong(res);"),
		before("Objects/object.c", "return (res > 0) ? 1 : ",
			"if (res < 0 && PyErr_ExceptionMatches(PyExc_OverflowError)) {\n"+
				"        PyErr_Clear();\n        return tryout_length(v) < 0 ? -1 : 1;\n    }\n    "),
		in("Python/generated_cases.c.h",
			"Py_ssize_t len_i = PyObject_Length(", "int64_t len_i = tryout_length(",
			"PyLong_FromSsize_t(len_i)", "PyLong_FromLongLong(len_i)"),
		in("Modules/_bisectmodule.c",
			"Py_ssize_t", "int64_t",
			"(size_t)lo", "(uint64_t)lo",
			"PySequence_Size(list)", "tryout_length(list)",
			"litem = sq_item(list, mid)", "litem = mid > PY_SSIZE_T_MAX ? tryout_item(list, mid) : sq_item(list, mid)",
			`"nO"`, `"LO"`),
		in("Modules/clinic/_bisectmodule.c.h",
			"Py_ssize_t", "int64_t",
			"int64_t nargs", "Py_ssize_t nargs",
			"PyLong_AsSsize_t", "PyLong_AsLongLong",
			"PyLong_FromSsize_t", "PyLong_FromLongLong",
			"_Py_convert_optional_to_ssize_t", "tryout_optional_int64"),
	)
}

// limitEdits let sys.maxsize stand for "no limit" in arguments that bound a count, a position or a size.
func limitEdits() []recipe.Edit {
	edits := slices.Concat(
		in("Python/modsupport.c", "PyNumber_AsSsize_t(obj, PyExc_OverflowError)", "tryout_as_limit(obj)"),
		in("Objects/abstract.c",
			"count = PyNumber_AsSsize_t(n, PyExc_OverflowError)", "count = tryout_as_limit(n)",
			"res = PyLong_AsSsize_t(result);", "res = tryout_as_limit(result);",
			"res = PyObject_Length(o);", "int64_t length = tryout_length(o);\n        res = Py_MIN(length, PY_SSIZE_T_MAX / 2);"),
		in("Objects/bytesobject.c", "PyNumber_AsSsize_t(x, PyExc_OverflowError)", "tryout_as_limit(x)"),
		in("Objects/bytearrayobject.c", "count = PyNumber_AsSsize_t(arg, PyExc_OverflowError)", "count = tryout_as_limit(arg)"),
		in("Modules/_collectionsmodule.c", "PyLong_AsSsize_t(maxlenobj)", "PyLong_Check(maxlenobj) ? tryout_as_limit(maxlenobj) : PyLong_AsSsize_t(maxlenobj)"),
		in("Modules/_functoolsmodule.c", "PyNumber_AsSsize_t(maxsize_O, PyExc_OverflowError)", "tryout_as_limit(maxsize_O)"),
		in("Modules/itertoolsmodule.c",
			"PyNumber_AsSsize_t(a1, PyExc_OverflowError)", "tryout_as_limit(a1)",
			"PyNumber_AsSsize_t(a2, PyExc_OverflowError)", "tryout_as_limit(a2)",
			"PyNumber_AsSsize_t(a3, PyExc_OverflowError)", "tryout_as_limit(a3)"),
	)
	for _, file := range []string{
		"Objects/clinic/unicodeobject.c.h", "Objects/clinic/bytesobject.c.h", "Objects/clinic/bytearrayobject.c.h",
		"Objects/clinic/listobject.c.h", "Modules/clinic/arraymodule.c.h", "Modules/_sre/clinic/sre.c.h",
		"Modules/clinic/zlibmodule.c.h", "Modules/clinic/_bz2module.c.h", "Python/getargs.c",
	} {
		edits = append(edits, in(file, "PyLong_AsSsize_t(iobj)", "tryout_as_limit(iobj)")...)
	}
	return edits
}

// longEdits make C's long and size_t eight bytes wide in array, struct and memoryview.
func longEdits() []recipe.Edit {
	const (
		signed   = "8, LONG_LONG_ALIGN, nu_longlong, np_longlong"
		unsigned = "8, LONG_LONG_ALIGN, nu_ulonglong, np_ulonglong"
	)
	return slices.Concat(
		in("Modules/arraymodule.c",
			"sizeof(long), l_getitem, l_setitem, l_compareitems", "8, q_getitem, q_setitem, q_compareitems",
			"sizeof(long), LL_getitem, LL_setitem, LL_compareitems", "8, QQ_getitem, QQ_setitem, QQ_compareitems",
			"intsize = sizeof(long);", "intsize = 8;"),
		in("Modules/_struct.c",
			"sizeof(long),   LONG_ALIGN,     nu_long,        np_long", signed,
			"sizeof(long),   LONG_ALIGN,     nu_ulong,       np_ulong", unsigned,
			"sizeof(size_t), SIZE_T_ALIGN,   nu_ssize_t,     np_ssize_t", signed,
			"sizeof(size_t), SIZE_T_ALIGN,   nu_size_t,      np_size_t", unsigned,
			"sizeof(void *), VOID_P_ALIGN,   nu_void_p,      np_void_p", unsigned),
		in("Objects/memoryobject.c",
			"case 'l': case 'L': size = sizeof(long);", "case 'l': case 'L': size = 8;",
			"case 'l': UNPACK_SINGLE(ld, ptr, long); goto convert_ld;", "",
			"case 'L': UNPACK_SINGLE(lu, ptr, unsigned long); goto convert_lu;", "",
			"case 'l': CMP_SINGLE(p, q, long); return equal;", "",
			"case 'L': CMP_SINGLE(p, q, unsigned long); return equal;", "",
			"case 'i': case 'l':", "case 'i':",
			"case 'I': case 'L':", "case 'I':",
			"case 'q': UNPACK", "case 'l': case 'q': UNPACK",
			"case 'Q': UNPACK", "case 'L': case 'Q': UNPACK",
			"case 'q': CMP", "case 'l': case 'q': CMP",
			"case 'Q': CMP", "case 'L': case 'Q': CMP",
			"case 'q':\n", "case 'l': case 'q':\n",
			"case 'Q':\n", "case 'L': case 'Q':\n"),
	)
}

// errnoEdits translate to Linux's numbers and words wherever errno reaches Python.
func errnoEdits() []recipe.Edit {
	return slices.Concat(
		in("Python/errors.c",
			"const char *s = strerror(i);", "i = tryout_linux_errno(i);\n        const char *s = tryout_linux_strerror(i);"),
		in("Objects/exceptions.c", "PyLong_FromLong(CODE)", "PyLong_FromLong(tryout_linux_errno(CODE))"),
		in("Modules/errnomodule.c", "PyLong_FromLong(code_int)", "PyLong_FromLong(tryout_linux_errno(code_int))"),
		in("Modules/posixmodule.c", "char *message = strerror(code);", "const char *message = tryout_linux_strerror(code);"),
		in("Modules/_io/bufferedio.c", "myerrno == EINTR", "myerrno == tryout_linux_errno(EINTR)"),
	)
}

// permissionEdits give files Linux's usual permissions, which WASI neither has nor can change.
func permissionEdits() []recipe.Edit {
	return in("Modules/posixmodule.c",
		"PyLong_FromLong((long)st->st_mode)",
		"PyLong_FromLong(st->st_mode | (S_ISDIR(st->st_mode) ? 0755 : S_ISLNK(st->st_mode) ? 0777 : 0644))",
		"#elif defined(__wasi__)\n",
		"#elif defined(__wasi__)\n        if (mode != 0644 && mode != 0755) tryout_lack(\"file permissions\");\n")
}

// depthEdits raise the limits on recursion in C to Linux's.
func depthEdits() []recipe.Edit {
	return slices.Concat(
		in("Include/cpython/pystate.h", "Py_C_RECURSION_LIMIT 5000", "Py_C_RECURSION_LIMIT 10000"),
		in("Parser/parser.c", "MAXSTACK 4000", "MAXSTACK 6000"),
		in("Python/marshal.c", "MAX_MARSHAL_STACK_DEPTH 1500", "MAX_MARSHAL_STACK_DEPTH 2000"),
	)
}
