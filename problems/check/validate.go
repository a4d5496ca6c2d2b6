package check

import (
	"errors"
	"fmt"

	"github.com/tryout-judge/tryout/problems"
)

// Validate finds what is wrong with a problem's comparisons, checker and interactor without running anything.
func Validate(p *problems.Problem) error {
	if err := validatePrograms(p); err != nil {
		return err
	}
	if err := validateCompare(p, p.Compare); err != nil {
		return err
	}
	for _, test := range p.Tests {
		if test.Compare == nil {
			continue
		}
		if err := validateCompare(p, *test.Compare); err != nil {
			return fmt.Errorf("test %s: %w", test.Name, err)
		}
	}
	return nil
}

func validateCompare(p *problems.Problem, c problems.Compare) error {
	switch {
	case UsesProgram(p, c), p.Interactor != nil && (c.Mode == "" || c.Mode == SPJ):
		return nil
	case len(c.Flags) > 0 && c.Mode != Kattis && c.Mode != RealNumber && p.Interactor == nil:
		return fmt.Errorf("flags have no effect here: set the comparison to %s", Kattis)
	}
	_, err := Comparison(c)
	return err
}

func validatePrograms(p *problems.Problem) error {
	if p.Checker != nil {
		if err := validateProgram(*p.Checker); err != nil {
			return fmt.Errorf("the checker %w", err)
		}
	}
	switch {
	case p.Interactor == nil && p.Kind == problems.Interactive:
		return errors.New("an interactive problem needs an interactor")
	case p.Interactor == nil:
		return nil
	case p.Kind != problems.Interactive:
		return errors.New("the problem has an interactor but is not interactive")
	}
	return validateInteractor(*p.Interactor)
}

func validateInteractor(program problems.Program) error {
	if program.Protocol == problems.Script {
		return errors.New("the interactor needs a protocol: kattis or testlib")
	}
	if err := validateProgram(program); err != nil {
		return fmt.Errorf("the interactor %w", err)
	}
	return nil
}

// validateProgram's error is the rest of a sentence about the program.
func validateProgram(program problems.Program) error {
	if len(program.Files) == 0 {
		return errors.New("has no source file")
	}
	switch program.Protocol {
	case problems.Script, problems.Kattis, problems.Testlib:
		return nil
	}
	return fmt.Errorf("has the unknown protocol %q: choose kattis or testlib", program.Protocol)
}
