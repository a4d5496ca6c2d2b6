package check

// A class is a set of bytes. One bit stands for each byte below 127, and the last for all the others.
type class struct{ low, high uint64 }

func classOf(members string) class {
	var c class
	for _, b := range []byte(members) {
		if b < 64 {
			c.low |= 1 << b
		} else {
			c.high |= 1 << (b - 64)
		}
	}
	return c
}

func (c class) has(b byte) bool {
	if b < 64 {
		return c.low>>b&1 != 0
	}
	return c.high>>(min(b, 127)-64)&1 != 0
}

func (c class) inverse() class {
	return class{^c.low, ^c.high}
}

func blanks() class     { return class{low: 1<<' ' | 1<<'\t'} }
func lineBreaks() class { return class{low: 1 << '\n'} }
func whitespace() class { return class{low: 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'} }
