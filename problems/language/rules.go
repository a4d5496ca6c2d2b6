package language

import "time"

// Rules are the operator's choices among a Builder's Options. The rest belong to the machine.
type Rules struct {
	Languages     []Language
	CompileTime   time.Duration
	CompileMemory int64
}

// Rules returns those in force.
func (b *Builder) Rules() Rules {
	return Rules{b.options.Catalog.All(), b.options.CompileTime, b.options.CompileMemory}
}

// Under returns a Builder on the same runners that follows other rules.
func (b *Builder) Under(rules Rules) (*Builder, error) {
	options := b.options
	options.Catalog, options.CompileTime, options.CompileMemory = &Catalog{}, rules.CompileTime, rules.CompileMemory
	other := NewBuilder(options)
	other.resident.Store(b.resident.Load())
	return other, options.Catalog.Replace(rules.Languages)
}
