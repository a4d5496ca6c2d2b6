package language

import (
	"strconv"
	"strings"
	"testing"
)

func FuzzJavaTextIsNeverTakenForCode(f *testing.F) {
	f.Add(`} public class B { void main( """ ' \`)
	f.Fuzz(func(t *testing.T, text string) {
		comment := strings.NewReplacer("\n", " ", "/", " ").Replace(text)
		source := "/* " + comment + " */ package p; // " + comment + "\nclass A { String s = " + strconv.Quote(text) + "; }\n" +
			"public class Main { static void main(String[] a) {} }"
		if got := scanJava(source); got != (javaUnit{publicType: "Main", mainClass: "p.Main"}) {
			t.Fatalf("found %+v in\n%s", got, source)
		}
	})
}

// A precompiled header is shared between students, so it may hold nothing but pragmas and the system's headers.
func FuzzHeaderHoldsNoCode(f *testing.F) {
	f.Add("// by me\r\n/* x\n*/ #pragma GCC optimize(\"O3\") // fast\n#include <vector>\n#include<bits/stdc++.h>\nint main() {}")
	f.Fuzz(func(t *testing.T, source string) {
		for line := range strings.Lines(headerFor([]byte(source))) {
			name, included := strings.CutPrefix(line, "#include <")
			if included && !strings.Contains(source, "<"+strings.TrimSpace(name)) ||
				!included && !strings.Contains(line, "pragma") || strings.ContainsAny(line, ";{}\\\r") {
				t.Fatalf("the header has %q", line)
			}
		}
	})
}

func FuzzCompilerFlagsNameNoFile(f *testing.F) {
	for _, flag := range []string{"-O2", "-std=c++20", "-Wall", "-DX=1", "-I lib/x", "-Wl,x", "-I../x"} {
		f.Add(flag)
	}
	f.Fuzz(func(t *testing.T, flags string) {
		if gccFlag.MatchString(flags) && (strings.ContainsAny(flags, "@,\n") || strings.Contains(flags, "../") ||
			strings.Contains(flags, " /") || strings.HasPrefix(flags, "-I/") || !strings.HasPrefix(flags, "-")) {
			t.Fatal("it is allowed")
		}
	})
}
