package relayout

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
)

var errFormat = errors.New("wazero's cache file has an unknown format")

// CacheFile rearranges the code in a file of wazero's compilation cache.
func CacheFile(file []byte) ([]byte, error) {
	const magic = "WAZEVO"
	// After the code's checksum: no source map and no exception table, whose offsets would have to move.
	const trailer = "\x00\x00\x00\x00\x00"
	if !bytes.HasPrefix(file, []byte(magic)) || !bytes.HasSuffix(file, []byte(trailer)) {
		return nil, errFormat
	}
	r := bytes.NewBuffer(file[len(magic):])
	versionLength, _ := r.ReadByte()
	r.Next(int(versionLength))
	var count uint32
	if binary.Read(r, binary.LittleEndian, &count) != nil || int(count) > r.Len() {
		return nil, errFormat
	}
	out := bytes.Clone(file[:len(file)-r.Len()])
	numbers := make([]uint64, count+1) // the functions' offsets, then the code's length
	if binary.Read(r, binary.LittleEndian, numbers) != nil || numbers[count] != uint64(r.Len()-crc32.Size-len(trailer)) ||
		!slices.IsSorted(numbers) {
		return nil, errFormat
	}
	text := code{bytes: r.Next(int(numbers[count]))}
	for _, offset := range numbers[:count] {
		text.functions = append(text.functions, int(offset))
	}

	text, err := rearrange(text)
	if err != nil {
		return nil, err
	}
	for _, n := range append(text.functions, len(text.bytes)) {
		out = binary.LittleEndian.AppendUint64(out, uint64(n))
	}
	out = binary.LittleEndian.AppendUint32(append(out, text.bytes...), crc32.Checksum(text.bytes, crc32.MakeTable(crc32.Castagnoli)))
	return append(out, trailer...), nil
}
