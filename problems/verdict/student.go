package verdict

const notYourFault = "This could not be judged, through no fault of yours. The problem's authors can see why."

// ForStudent removes all that a student may not see. It is the only place that does,
// so every feature that serves a student reads its result and never the original.
func (v Verdict) ForStudent() Verdict {
	cases := make([]Case, len(v.Cases))
	for i, c := range v.Cases {
		cases[i] = c.ForStudent()
		if c.Hidden {
			v.Trace = nil
		}
	}
	v.Cases = cases
	if v.Comparison != nil {
		v.Comparison = v.Comparison.forStudent()
	}
	if v.Status == SystemError {
		v.Message = notYourFault
	}
	return v
}

// ForStudent is Verdict.ForStudent for a case that is reported on its own.
func (c Case) ForStudent() Case {
	c.JudgeMessage = ""
	if c.Status == SystemError {
		c.Message, c.Feedback = notYourFault, true
	}
	if !c.Hidden {
		return c
	}
	// Listing what stays keeps any field added later hidden until someone decides otherwise.
	shown := Case{
		Name: c.Name, Group: c.Group, Status: c.Status, Engine: c.Engine,
		Score: c.Score, MaxScore: c.MaxScore, TimeMS: c.TimeMS, MemoryKB: c.MemoryKB,
		Hidden: true, Feedback: c.Feedback,
	}
	if c.Feedback {
		shown.Message = c.Message
	}
	return shown
}
