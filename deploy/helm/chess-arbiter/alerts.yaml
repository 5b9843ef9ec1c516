# Prometheus rules for replicas scraped as the job "chess-arbiter". The chart's PrometheusRule is
# this file, narrowed to its own release.
groups:
  - name: chess-arbiter
    rules:
      - alert: ChessArbiterDown
        expr: absent(up{job="chess-arbiter"} == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No replica answers, so no game can go on.

      - alert: ChessArbiterShedding
        expr: |
          sum by (namespace, job) (rate(arbiter_calls_total{job="chess-arbiter", code="UNAVAILABLE"}[5m]))
            / sum by (namespace, job) (rate(arbiter_calls_total{job="chess-arbiter"}[5m])) > 0.01
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of calls are shed. Add replicas.

      # increase() cannot see the step that creates a series; the second half can.
      - alert: ChessArbiterInternalErrors
        expr: |
          sum by (namespace, job) (
            increase(arbiter_calls_total{job="chess-arbiter", code="INTERNAL"}[15m]) > 0
            or
            (arbiter_calls_total{job="chess-arbiter", code="INTERNAL"}
              unless arbiter_calls_total{job="chess-arbiter", code="INTERNAL"} offset 15m)
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: A call hit a fault in the server. The log has the cause.

      - alert: ChessArbiterSlowMoves
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, le) (
            rate(arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove"}[5m])
          )) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of moves take more than 50 ms. Look for CPU throttling.

      - alert: ChessArbiterRulingsWaiting
        expr: arbiter_pool_queued{job="chess-arbiter", pool="ruling"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Verdicts keep waiting for a search thread. Add replicas or search threads.

      - alert: ChessArbiterRefusingConnections
        expr: rate(arbiter_connections_refused_total{job="chess-arbiter"}[5m]) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A replica is at its connection limit. Look for a caller that does not reuse its channel.
