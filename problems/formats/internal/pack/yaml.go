package pack

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	maxYAML = 4 << 20
	// maxKeys bounds one mapping, because the decoder compares every key with every other.
	maxKeys = 5000
)

var yamlLine = regexp.MustCompile(`line (\d+): (.*?)(?: into .*)?(?:\n|$)`)

// YAML decodes a file's text into v, which is left as it is if the text is empty.
// The library refuses deep nesting, and aliases that multiply.
func (n Node) YAML(text string, v any) {
	if len(text) > maxYAML {
		n.Failf("is larger than the %d MiB allowed for such a file", maxYAML>>20)
	}
	if text == "" || n.Err() != nil {
		return
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err == nil {
		err = keepLastKeys(&document)
	}
	if err == nil && !document.IsZero() {
		err = document.Decode(v)
	}
	if m := yamlLine.FindStringSubmatch(fmt.Sprint(err)); m != nil {
		n.Failf(":%s: %s", m[1], strings.Replace(m[2], "cannot unmarshal !!", "the key does not take the ", 1))
	}
	n.Fail(err)
}

// keepLastKeys lets the last of a repeated key win, as it does in Kattis's own tools.
func keepLastKeys(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		if len(node.Content) > 2*maxKeys {
			return fmt.Errorf("line %d: a mapping has more than the %d keys allowed", node.Line, maxKeys)
		}
		var kept []*yaml.Node
		at := map[string]int{}
		for pair := range slices.Chunk(node.Content, 2) {
			if i, ok := at[pair[0].Value]; ok {
				copy(kept[i:], pair)
			} else {
				at[pair[0].Value], kept = len(kept), append(kept, pair...)
			}
		}
		node.Content = kept
	}
	for _, child := range node.Content {
		if err := keepLastKeys(child); err != nil {
			return err
		}
	}
	return nil
}

// Rest is an inline field that takes the keys of a mapping that no other field does.
type Rest map[string]yaml.Node

// WarnUnread names each key that is neither read nor among those, separated by spaces, that have no bearing on judging.
func (n Node) WarnUnread(rest Rest, harmless string) {
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		if !slices.Contains(strings.Fields(harmless), key) {
			n.Warnf(":%d: the key %q is ignored, so results may differ from the original system's", rest[key].Line, key)
		}
	}
}

// Words is a YAML value that is either a list or a string of words.
type Words []string

// UnmarshalYAML takes either form.
func (w *Words) UnmarshalYAML(decode func(any) error) error {
	var items []string
	if decode(&items) != nil {
		var text string
		if err := decode(&text); err != nil {
			return err
		}
		items = strings.Fields(text)
	}
	*w = append(Words{}, items...)
	return nil
}
