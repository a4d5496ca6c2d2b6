package score

const (
	// defaultPoints is what a problem is worth when nothing in it has points.
	defaultPoints = 100.0
	maxPoints     = 1e18
)

// weigh works out, from the tests upwards, the points that the problem gives to each node.
func (n *node) weigh() {
	for _, part := range n.parts {
		part.weigh()
	}
	n.weight, n.open = n.given()
	switch {
	case n.Points != nil:
		n.weight, n.open = *n.Points, 0
	case n.isTest():
		n.open = 1
	case n.weight > 0:
		n.open = 0
	}
}

// given combines the points of the parts that have some, and counts the tests that wait for a share in the others.
func (n *node) given() (points float64, open int) {
	var weights []float64
	for _, part := range n.scoredParts() {
		if open += part.open; part.open == 0 {
			weights = append(weights, part.weight)
		}
	}
	return combine(n.Aggregate, weights), open
}

func (n *node) scoredParts() (parts []*node) {
	for _, part := range n.parts {
		if !part.Unscored {
			parts = append(parts, part)
		}
	}
	return parts
}

func (n *node) worthAsWhole() float64 {
	if n.open > 0 {
		return defaultPoints
	}
	return n.weight
}

// allot makes a node worth so much, and hands that down to its parts. An unscored one stays worth nothing.
func (n *node) allot(worth, scale float64) {
	given, open := n.given()
	if given > 0 && (open == 0 || picks(n.Aggregate) || given*scale > worth) {
		scale = worth / given
	}
	n.worth, n.scale = worth, scale

	// Where points of 0 would put the whole's out of reach, the parts share as if they had none.
	level := given == 0 && worth > 0 && (open == 0 || n.Aggregate == Min || n.Aggregate == Avg)
	claim := func(part *node) int {
		if level {
			return part.size
		}
		return part.open
	}
	parts, claims := n.scoredParts(), 0
	for _, part := range parts {
		claims += claim(part)
	}
	for _, part := range parts {
		switch {
		case claim(part) == 0:
			part.allot(part.weight*scale, scale)
		case picks(n.Aggregate):
			part.allot(worth, scale)
		default:
			part.allot(max(0, worth-given*scale)*float64(claim(part))/float64(claims), scale)
		}
	}
}

// maximum is the best score to report for a node.
func (n *node) maximum() float64 {
	if n.Best != nil {
		return *n.Best
	}
	if n.Points != nil || n.script != nil || n.isTest() {
		return n.worth
	}
	var maxima []float64
	for _, part := range n.scoredParts() {
		maxima = append(maxima, part.maximum())
	}
	return combine(n.Aggregate, maxima)
}

// forgotten reports whether a group was given no points, and is left none by the parts beside it.
func (n *node) forgotten() bool {
	return n.parent != nil && n.open > 0 && n.worth == 0 && n.parent.worth > 0 &&
		!n.Unscored && n.script == nil && n.parent.script == nil && n.Name != "sample"
}
