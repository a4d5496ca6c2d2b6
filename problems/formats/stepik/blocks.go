package stepik

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/internal/text"
	"github.com/tryout-judge/tryout/sandbox"
)

const (
	blockInputs  = "input.txt"
	blockOutputs = "output.txt"
)

var marker = regexp.MustCompile(`^#\s*TEST_(\d+):`)

// A block is what follows a marker, without the blank lines at its ends.
type block struct {
	label    string
	from, to int64
}

// blockTests reads format 3, or gives nil if the folder is not in it. Blocks pair by position.
func blockTests(dir pack.Node) []problems.Test {
	input, output := dir.Get(blockInputs), dir.Get(blockOutputs)
	if !input.IsFile() || !output.IsFile() {
		return nil
	}
	inputs, outputs := blocksOf(input), blocksOf(output)
	count, short, long := len(inputs), input, output
	if len(outputs) < count {
		count, short, long = len(outputs), output, input
	}
	switch {
	case count == 0:
		short.Warnf(`is ignored: it has no marker such as "# TEST_1:"`)
		return nil
	case len(inputs) == len(outputs):
	case inputs[count-1].label != outputs[count-1].label:
		short.Failf("lacks a block before its end, so tests would meet the wrong output: give it the markers of %s", long.Name())
	default:
		long.Warnf("has %d blocks but %s has %d: the rest are ignored", max(len(inputs), len(outputs)), short.Name(), count)
	}
	tests := make([]problems.Test, count)
	for i := range tests {
		tests[i] = problems.Test{
			Name:     strconv.Itoa(i + 1),
			Input:    text.Section(input.Encoded(), inputs[i].from, inputs[i].to),
			Expected: text.Section(output.Encoded(), outputs[i].from, outputs[i].to),
		}
	}
	return tests
}

func blocksOf(file pack.Node) []block {
	blocks, err := scan(file.Encoded())
	file.Fail(err)
	return blocks
}

// scan finds the blocks without holding a whole line, which may be of any length.
func scan(blob *sandbox.Blob) ([]block, error) {
	source, err := blob.Open()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	var blocks []block
	lines := bufio.NewReader(source)
	for offset := int64(0); err == nil; {
		var piece []byte
		piece, err = lines.ReadSlice('\n')
		start, trimmed := offset, bytes.TrimSpace(piece)
		blank, label := len(trimmed) == 0, ""
		if !blank && trimmed[0] == '#' {
			if m := marker.FindSubmatch(trimmed); m != nil {
				label = string(m[1])
			}
		}
		for offset += int64(len(piece)); errors.Is(err, bufio.ErrBufferFull); offset += int64(len(piece)) {
			piece, err = lines.ReadSlice('\n')
			blank = blank && len(bytes.TrimSpace(piece)) == 0
		}
		if label != "" {
			blocks = append(blocks, block{label: label})
		} else if !blank && len(blocks) > 0 {
			last := &blocks[len(blocks)-1]
			if last.to == 0 {
				last.from = start
			}
			last.to = offset
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return blocks, err
}
