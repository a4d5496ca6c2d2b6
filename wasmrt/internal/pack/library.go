package pack

import (
	"path"
	"slices"
	"strings"
)

// Python's whole library would double the download. The core has the sources of all that a lesson is likely to
// import or to meet in a traceback, and leaves these, by the start of their paths, for the first program that opens one.
var seldomUsed = strings.Fields(`
	asyncio/proactor_ asyncio/windows_ doctest importlib/_bootstrap logging/config logging/handlers zoneinfo/
	_pydatetime _pydecimal _pyio _pyrepl/ bdb compileall cProfile dbm/ email/ ftplib html/entities
	http/ imaplib importlib/metadata/ ipaddress mailbox mimetypes modulefinder netrc optparse pdb pickletools plistlib poplib
	profile pstats pyclbr pydoc smtplib socketserver tabnanny tarfile trace.py urllib/request urllib/robotparser
	wave webbrowser wsgiref/ xml/ xmlrpc/ zipapp zipimport`)

var usualEncodings = strings.Fields(`__init__ aliases ascii cp1251 cp1252 cp437 cp866 gb18030 gb2312 gbk koi8_r latin_1
	raw_unicode_escape unicode_escape utf_`)

// Compiling these on every run would be felt, so their bytecode comes at once.
var compiledAhead = []string{"_tryout_", "turtle"}

func inCore(name string) bool {
	_, versioned, inPython := strings.Cut(name, "usr/lib/python")
	_, module, _ := strings.Cut(versioned, "/")
	switch {
	case !inPython:
		return !strings.HasPrefix(name, "usr/share/zoneinfo/")
	case isBytecode(name):
		return startsWithAny(strings.TrimPrefix(module, "__pycache__/"), compiledAhead)
	case path.Dir(module) == "encodings":
		return startsWithAny(path.Base(module), usualEncodings)
	}
	return !startsWithAny(module, seldomUsed)
}

func isBytecode(name string) bool { return path.Ext(name) == ".pyc" }

func startsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
