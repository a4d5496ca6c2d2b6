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
	weights := n.givenWeights()
	n.weight, n.weighted = combine(n.Aggregate, weights), len(weights) > 0
	if n.Points != nil {
		n.weight, n.weighted = *n.Points, true
	}
}

func (n *node) givenWeights() (weights []float64) {
	for _, part := range n.parts {
		if part.weighted && !part.Unscored {
			weights = append(weights, part.weight)
		}
	}
	return weights
}

func (n *node) worthAsWhole() float64 {
	if n.weighted || n.size == 0 {
		return n.weight
	}
	return defaultPoints
}

// allot makes a node worth so much, and hands that down to its parts.
func (n *node) allot(worth, scale float64) {
	var openTests int // in the parts that have no points
	for _, part := range n.parts {
		if !part.weighted && !part.Unscored {
			openTests += part.size
		}
	}
	given := combine(n.Aggregate, n.givenWeights())
	if given > 0 && (openTests == 0 || given*scale > worth) {
		scale = worth / given
	}
	n.worth, n.scale = worth, scale

	// Parts that all have 0 points could never earn the whole's, so they share as if they had none.
	level := given == 0 && openTests == 0
	if level {
		openTests = n.scoredTests()
	}
	for _, part := range n.parts {
		switch {
		case part.Unscored:
			part.allot(0, 0)
		case part.weighted && !level:
			part.allot(part.weight*scale, scale)
		case picks(n.Aggregate):
			part.allot(worth, scale)
		default:
			part.allot(max(0, worth-given*scale)*float64(part.size)/float64(openTests), scale)
		}
	}
}

func (n *node) scoredTests() (count int) {
	for _, part := range n.parts {
		if !part.Unscored {
			count += part.size
		}
	}
	return count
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
	for _, part := range n.parts {
		if !part.Unscored {
			maxima = append(maxima, part.maximum())
		}
	}
	return combine(n.Aggregate, maxima)
}
