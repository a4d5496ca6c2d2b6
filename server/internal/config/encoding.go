package config

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

const suchAs = "such as utf-8, cp1251, cp866, koi8-r, latin-1 or gbk"

// encodingNamed takes the names of the web's encodings, in Python's spellings too. It gives nil for UTF-8.
func encodingNamed(name string) (encoding.Encoding, error) {
	hyphenated := strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "-sig")
	for _, spelling := range []string{hyphenated, strings.ReplaceAll(hyphenated, "-", "")} {
		switch found, err := htmlindex.Get(spelling); {
		case found == unicode.UTF8:
			return nil, nil
		case err == nil && found != encoding.Replacement:
			return found, nil
		}
	}
	return nil, fmt.Errorf("the encoding %q is unknown: name one %s", name, suchAs)
}

func asEncoding(value any) (any, string) {
	name, _ := value.(string)
	if _, err := encodingNamed(name); err != nil {
		return nil, "an encoding " + suchAs
	}
	return name, ""
}
