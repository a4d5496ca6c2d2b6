// Package parcel turns jobs, problems and verdicts into bytes and back. It finds their fields by reflection,
// so one that is added later travels too. Large content is left out, and named by its SHA-256.
package parcel

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/tryout-judge/tryout/sandbox"
)

// CBOR keeps what JSON would not (infinities, output that is not UTF-8) and what gob would not (a pointer to zero).
// Neither mode can fail, since their options are constants.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()
)

// Encode gives equal bytes for equal values. Of a Blob it records only that there is one.
func Encode(value any) ([]byte, error) { return encoding.Marshal(value) }

// Decode reverses Encode.
func Decode(data []byte, into any) error { return decoding.Unmarshal(data, into) }

// blobsIn adds to found the Blobs that value holds, in an order that Encode and Decode preserve.
func blobsIn(value reflect.Value, found []*sandbox.Blob) []*sandbox.Blob {
	switch value.Kind() {
	case reflect.Pointer:
		if blob, ok := reflect.TypeAssert[*sandbox.Blob](value); ok && blob != nil {
			return append(found, blob)
		}
		return blobsIn(value.Elem(), found)
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanInterface() {
				found = blobsIn(field, found)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			found = blobsIn(value.Index(i), found)
		}
	case reflect.Map:
		byText := func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
		for _, key := range slices.SortedFunc(slices.Values(value.MapKeys()), byText) {
			found = blobsIn(value.MapIndex(key), found)
		}
	default:
	}
	return found
}
