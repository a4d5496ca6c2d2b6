package own

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// keyMap gives the line of each key and table of a manifest, by a path such as "group.2.needs".
type keyMap map[string]int

func keyLines(data []byte) keyMap {
	var parser unstable.Parser
	parser.Reset(data)
	lines, counts := keyMap{}, map[string]int{}
	for table, line, offset := "", 1, uint32(0); parser.NextExpression(); {
		expression := parser.Expression()
		var name string
		for parts := expression.Key(); parts.Next(); {
			start := parts.Node().Raw.Offset
			name, line, offset = name+"."+string(parts.Node().Data), line+bytes.Count(data[offset:start], []byte("\n")), start
		}
		switch expression.Kind {
		case unstable.KeyValue:
			name = table + name
		case unstable.ArrayTable:
			table = name + "." + strconv.Itoa(counts[name])
			counts[name]++
			name = table
		default:
			table = name
		}
		lines[name[1:]] = line
	}
	return lines
}

// of returns the line of a key, or else of the nearest table that holds it.
func (k keyMap) of(key string) int {
	for k[key] == 0 && strings.Contains(key, ".") {
		key = key[:strings.LastIndex(key, ".")]
	}
	return max(1, k[key])
}

// at returns the last part of the key on a line, or "".
func (k keyMap) at(line int) string {
	for key, at := range k {
		if at == line {
			key = strings.TrimRight(key, ".0123456789") // an array table's position
			return key[strings.LastIndex(key, ".")+1:]
		}
	}
	return ""
}
