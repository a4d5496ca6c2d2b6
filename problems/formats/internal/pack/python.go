package pack

import "regexp"

var pythonNoise = regexp.MustCompile(`(?s)#[^\n]*|\\\n|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'`)

// BarePython drops comments and escaped line ends, and empties string literals: all that could be mistaken for code.
func BarePython(source string) string {
	return pythonNoise.ReplaceAllStringFunc(source, func(noise string) string {
		if noise[0] == '#' || noise[0] == '\\' {
			return ""
		}
		return `""`
	})
}
