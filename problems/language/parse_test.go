package language

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestExpand(t *testing.T) {
	b := bindings{sources: []string{"my main.c", "-x.c", "@y.c"}, class: "a.B", memoryMB: 64}
	got := expand(`cc  "-D NAME" -o "{exe}" {src} --entry={src} -Xmx{memory_mb}m -cp {workdir} {class}`, b)
	want := []string{"cc", "-D NAME", "-o", "./" + executableName(), "my main.c", "./-x.c", "./@y.c", "--entry=my main.c", "-Xmx64m", "-cp", ".", "a.B"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAFileNameIsOneArgumentAndNeverAnOption(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`([-@ "a;$]|\{exe\}){1,8}`).Draw(t, "name")
		args := expand("cc {src} -lm", bindings{sources: []string{name}})
		if len(args) != 3 || strings.TrimPrefix(args[1], "./") != name || strings.ContainsAny(args[1][:1], "-@") {
			t.Fatalf("%q", args)
		}
	})
}

func TestScanJava(t *testing.T) {
	const main = " public static void main(String[] a) {} "
	for source, want := range map[string]javaUnit{
		"public class Sum {" + main + "}":                                                  {"Sum", "Sum"},
		"class Helper {} class Sum {" + main + "}":                                         {"", "Sum"},
		"package a.b;\nimport java.util.*;\npublic final class Задача {" + main + "}":      {"Задача", "a.b.Задача"},
		"class A {" + main + "} public class B {" + main + "}":                             {"B", "B"},
		"public class A { public static class B {" + main + "} }":                          {"A", "A$B"},
		"class A { public class B {} } class C {" + main + "}":                             {"", "C"},
		"// public class X {\n/* public class Y { */ public class A {" + main + "}":        {"A", "A"},
		`class A { String s = "\"} public class X {"; char c = '}';` + main + "}":          {"", "A"},
		"class A { String s = \"\"\"\n} \"public class X {\n\"\"\";" + main + "}":          {"", "A"},
		"@Tag({A.class, B.class}) public record P(int x) {" + main + "}":                   {"P", "P"},
		"public class A { void f(R record) { for (R record : all) { } } " + main + "}":     {"A", "A"},
		"public interface Shape { double area(); } class Program {" + main + "} }}} class": {"Shape", "Program"},
	} {
		if got := scanJava(source); got != want {
			t.Errorf("%s\ngot %+v, want %+v", source, got, want)
		}
	}
}

func FuzzScanJava(f *testing.F) {
	f.Add("package a; public class A { class B { void main() {} } }")
	f.Fuzz(func(t *testing.T, source string) {
		if name := scanJava(source).publicType; strings.ContainsAny(name, "/. ") {
			t.Fatalf("%q would be a bad file name", name)
		}
	})
}

func TestHeaderFor(t *testing.T) {
	const all, stream = "#include <bits/stdc++.h>\n", "#include <iostream>\n"
	for source, want := range map[string]string{
		"// by me\r\n/* x\n*/ #include<cstdio>\n#include <bits/stdc++.h> // all\nint main() {}": all,
		"#pragma GCC optimize(\"O3\") // fast\n#pragma GCC target \"avx2\"\r\n" + all:           "#pragma GCC optimize(\"O3\")\n#pragma GCC target \"avx2\"\n" + all,
		"#include <vector>\n#include <map>\n" + stream:                                          stream + "#include <vector>\n",
		stream + "#pragma GCC optimize(\"O3\")\n" + all:                                         stream,
		stream + "#ifdef X\n#include <vector>\n#endif":                                          stream,
		"#define _GLIBCXX_DEBUG\n" + all:                                                        "",
		"#include \"mine.h\"\n" + all:                                                           "",
		"// still a comment \\\n" + all:                                                         "",
		"/* " + all:                                                                             "",
		"#include <cstdio>\n":                                                                   "",
	} {
		if got := headerFor([]byte(source)); got != want {
			t.Errorf("%q\ngot %q, want %q", source, got, want)
		}
	}
}
