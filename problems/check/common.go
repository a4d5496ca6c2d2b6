package check

import "bytes"

// skipCommon passes what both texts go on with, and returns the last such byte, or eof if there is none.
func skipCommon(a, b *scanner) (last int) {
	last = eof
	for a.peek() != eof && b.peek() != eof {
		n := commonPrefix(a.unread, b.unread)
		if n == 0 {
			break
		}
		last = int(a.unread[n-1])
		a.unread, b.unread = a.unread[n:], b.unread[n:]
	}
	return last
}

// skipCommonOf is skipCommon for bytes of one class.
func skipCommonOf(c class, a, b *scanner) {
	for a.at(c) && b.accept(a.unread[0]) {
		a.unread = a.unread[1:]
	}
}

// leapCommon is a short cut over what both scanners hold in common. It stops short of the final run of each
// class in turn, since a run that may go on differently has to be judged whole.
func leapCommon(a, b *scanner, unfinished ...class) {
	n := commonPrefix(a.unread, b.unread)
	for _, c := range unfinished {
		for n > 0 && c.has(a.unread[n-1]) {
			n--
		}
	}
	a.unread, b.unread = a.unread[n:], b.unread[n:]
}

func commonPrefix(a, b []byte) int {
	const stride = 256
	n, end := 0, min(len(a), len(b))
	for n+stride <= end && bytes.Equal(a[n:n+stride], b[n:n+stride]) {
		n += stride
	}
	for n < end && a[n] == b[n] {
		n++
	}
	return n
}
