// Package metrics counts what the server does, for Prometheus. No label holds anything that a user chose.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/runs"
)

const namespace = "tryout"

// Metrics serves its figures over HTTP.
type Metrics struct {
	http.Handler
	factory                  promauto.Factory
	requests, refusals, jobs *prometheus.CounterVec
	latency, waited, took    *prometheus.HistogramVec
}

// New makes a registry of its own, with the Go runtime's and the process's figures.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}, labels)
	}
	seconds := func(name, help string, labels ...string) *prometheus.HistogramVec {
		return factory.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.001, 4, 10),
		}, labels)
	}
	return &Metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), factory: factory,
		requests: counter("http_requests_total", "HTTP requests answered.", "route", "status"),
		refusals: counter("errors_total", "Errors given to callers, over HTTP and WebSocket.", "code"),
		jobs:     counter("jobs_total", "Runs, submissions and rejudges that ended.", "class", "status"),
		latency:  seconds("http_request_seconds", "Time to answer an HTTP request.", "route"),
		waited:   seconds("job_wait_seconds", "Time that a job waited for its first core.", "class"),
		took:     seconds("job_seconds", "Time from queueing a job to its verdict.", "class"),
	}
}

// Request counts an HTTP request.
func (m *Metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

// Refusal counts an error that a caller was given.
func (m *Metrics) Refusal(code string) { m.refusals.WithLabelValues(code).Inc() }

// Job counts a job that ended.
func (m *Metrics) Job(outcome runs.Outcome) {
	class := string(outcome.Class)
	m.jobs.WithLabelValues(class, string(outcome.Status)).Inc()
	m.waited.WithLabelValues(class).Observe(outcome.Waited.Seconds())
	m.took.WithLabelValues(class).Observe(outcome.Took.Seconds())
}

// Watch adds the figures that are read at each scrape.
func (m *Metrics) Watch(load func() api.Load, sockets func() int) {
	gauge := func(name, help string, value func() int) {
		m.factory.NewGaugeFunc(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help},
			func() float64 { return float64(value()) })
	}
	gauge("judge_threads", "Tests that can run at once.", func() int { return load().Threads })
	gauge("judge_threads_busy", "Tests that are running.", func() int { return load().Busy })
	gauge("jobs_active", "Unfinished runs and submissions.", func() int { return load().Active })
	gauge("jobs_active_limit", "The most unfinished runs and submissions.", func() int { return load().MaxActive })
	gauge("jobs_waiting", "Jobs that have not had a core yet.", func() int { return load().Waiting })
	gauge("websockets", "Open WebSocket connections.", sockets)
}
