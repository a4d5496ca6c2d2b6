package main

import (
	"context"
	"encoding/xml"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestChartShowsLosses(t *testing.T) {
	var svg struct {
		Texts []string `xml:"text"`
		Rects []struct {
			X     float64 `xml:"x,attr"`
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
	}
	text := string(chart([]bar{{"C++ <vector>", 0, 10, 3}, {"C++ <vector>", 1, 0.1, 3}}))
	if err := xml.Unmarshal([]byte(strings.ReplaceAll(text, "100%", "0")), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"C++ <vector>", "10.0×", "0.10×, misses 3×"} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("%q is not among %q", want, svg.Texts)
		}
	}
	won, lost := svg.Rects[len(svg.Rects)-2], svg.Rects[len(svg.Rects)-1]
	if lost.X != plotLeft || lost.X+lost.Width != won.X || won.X+won.Width != plotRight || lost.Width != won.Width {
		t.Errorf("the bars %v and %v do not mirror each other across the plot", lost, won)
	}
}

func TestFailingSectionLetsOthersRun(t *testing.T) {
	var complaints strings.Builder
	ran := false
	err := bench{Only: regexp.MustCompile(".")}.measure(t.Context(), []section{
		{"first", func(bench, context.Context) error { return errors.New("a wrong result") }},
		{"second", func(bench, context.Context) error { ran = true; return nil }},
	}, &complaints)
	if err == nil || !ran || complaints.String() != "first: a wrong result\n" {
		t.Errorf("got the error %v and the complaints %q; the second ran: %v", err, &complaints, ran)
	}
}
