package meter

// splitBranches spells "br_if" as "if br else end" wherever the label takes no values. wazero then fuses the
// branch with the comparison before it, which it cannot do on an edge to a block with other ways in.
// Without the empty else, it would forget which addresses it has already checked.
func splitBranches(body []instruction) []instruction {
	out := make([]instruction, 0, len(body))
	var plain []bool // for each open block, whether its label takes no values
	for _, in := range body {
		switch depth := len(plain) - 1 - int(in.index); {
		case in.op >= opBlock && in.op <= opIf:
			plain = append(plain, in.raw[1] == typeEmpty)
		case in.op == opEnd && len(plain) > 0:
			plain = plain[:len(plain)-1]
		case in.op == opBrIf && depth >= 0 && plain[depth]:
			in.raw = code{opIf, typeEmpty}.with(opBr, in.index+1).op(opElse, opEnd)
		}
		out = append(out, in)
	}
	return out
}
