package language

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// nameJavaClasses gives each file the name of its public class, as javac demands, and finds the class to run.
func (out *layout) nameJavaClasses() error {
	for _, name := range out.sources {
		text, err := out.file(name).Content.ReadAll()
		if err != nil {
			return err
		}
		unit := scanJava(string(text))
		out.class = cmp.Or(out.class, unit.mainClass)
		if unit.publicType != "" {
			out.rename(name, path.Join(path.Dir(name), unit.publicType+".java"))
		}
	}
	// With no main method anywhere, the JVM says so best.
	out.class = cmp.Or(out.class, stem(path.Base(out.sources[0])))
	return nil
}

// A javaUnit is what one source file declares.
type javaUnit struct {
	publicType string
	mainClass  string // the binary name of the class with a main method; the public one if several have
}

// Comments and literals are matched only so that nothing inside them is.
var javaToken = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\pL\pN_$]+|[{}();.]`)

func scanJava(source string) javaUnit {
	tokens := slices.DeleteFunc(javaToken.FindAllString(source, -1), func(token string) bool { return token[0] == '/' })
	var (
		unit     javaUnit
		prefix   string   // the package and a dot
		blocks   []string // for each open brace, the type whose body it is, or ""
		declared string   // a type whose body has not opened yet
		public   bool
	)
	for i, token := range tokens {
		rest := tokens[i+1:]
		switch token {
		case "package":
			if end := slices.Index(rest[:min(len(rest), 64)], ";"); end > 0 {
				prefix = strings.Join(rest[:end], "") + "."
			}
		case "public":
			public = len(blocks) == 0
		case "class", "interface", "enum", "record":
			if len(rest) == 0 || !isJavaName(rest[0]) || (i > 0 && tokens[i-1] == ".") {
				continue
			}
			declared = rest[0]
			if public && len(blocks) == 0 && unit.publicType == "" {
				unit.publicType = declared
			}
		case "{":
			blocks, declared = append(blocks, declared), ""
		case ";":
			declared = ""
		case "}":
			blocks = blocks[:max(len(blocks)-1, 0)]
		case "void":
			if len(rest) < 2 || rest[0] != "main" || rest[1] != "(" || len(blocks) == 0 || slices.Contains(blocks, "") {
				continue
			}
			if class := strings.Join(blocks, "$"); unit.mainClass == "" || class == unit.publicType {
				unit.mainClass = prefix + class
			}
		}
	}
	return unit
}

func isJavaName(token string) bool {
	return !strings.ContainsAny(token[:1], `{}();."'`)
}
