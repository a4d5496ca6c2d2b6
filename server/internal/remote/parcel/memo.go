package parcel

import (
	"runtime"
	"sync"
	"weak"
)

// A memo remembers a value for as long as something else holds its key.
type memo[K, V any] struct {
	entries sync.Map // from weak.Pointer[K] to *entry[V]
}

type entry[V any] struct {
	mu    sync.Mutex
	value *V
}

// get lets one caller at a time make a value that is missing or not fresh.
func (m *memo[K, V]) get(key *K, fresh func(V) bool, build func() (V, error)) (V, error) {
	name := weak.Make(key)
	stored, known := m.entries.LoadOrStore(name, &entry[V]{})
	if !known {
		runtime.AddCleanup(key, func(name weak.Pointer[K]) { m.entries.Delete(name) }, name)
	}
	e := stored.(*entry[V])
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.value == nil || !fresh(*e.value) {
		value, err := build()
		if err != nil {
			return value, err
		}
		e.value = &value
	}
	return *e.value, nil
}
