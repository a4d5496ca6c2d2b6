package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// page times a click on Run in a real browser.
func (b bench) page(ctx context.Context) error {
	return b.serve(ctx, append([]string{"--browser-runs=off"}, unthrottled...), func(s server) error {
		browser := exec.CommandContext(ctx, "frontend/bench/first-output", s.url)
		browser.Stderr = os.Stderr
		text, err := browser.Output()
		if err != nil {
			return err
		}
		var figures struct {
			MedianMS float64 `json:"median_ms"`
		}
		if err := json.Unmarshal(text, &figures); err != nil {
			return err
		}
		row{work: "click to first output, Python in Chromium", ours: fmt.Sprintf("%.3g ms", figures.MedianMS), target: "50 ms"}.print()
		return nil
	})
}
