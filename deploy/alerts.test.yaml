# promtool test rules deploy/alerts.test.yaml
# Each case asks for all that fires, so it also shows that the other alerts stay quiet.
rule_files: [helm/chess-arbiter/alerts.yaml]

tests:
  - name: a healthy service with one replica down, brief trouble and a busy analysis pool
    interval: 1m
    input_series:
      - { series: 'up{job="chess-arbiter", pod="a"}', values: 1x30 }
      - { series: 'up{job="chess-arbiter", pod="b"}', values: 0x30 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="OK"}', values: 0+1000x30 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="UNAVAILABLE"}', values: 0+5x30 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="INTERNAL"}', values: 1x30 }
      - { series: 'arbiter_pool_queued{job="chess-arbiter", pool="analysis"}', values: 9x30 }
      - { series: 'arbiter_pool_queued{job="chess-arbiter", pool="ruling"}', values: 0x27 3x2 }
      - { series: 'arbiter_connections_refused_total{job="chess-arbiter"}', values: 7x30 }
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="0.001"}'
        values: 0+995x30
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="1"}'
        values: 0+1000x30
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="+Inf"}'
        values: 0+1000x30
    promql_expr_test:
      - { expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 30m }

  - name: every replica is down
    interval: 1m
    input_series:
      - { series: 'up{job="chess-arbiter"}', values: 1x20 0x9 }
      - { series: 'up{job="another"}', values: 1x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="ChessArbiterDown"}', value: 1 }]

  - name: two calls in a hundred are shed
    interval: 1m
    input_series:
      - &up { series: 'up{job="chess-arbiter"}', values: 1x30 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="OK"}', values: 0+980x30 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="UNAVAILABLE"}', values: 0+20x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="ChessArbiterShedding"}', value: 1 }]

  - name: the first internal error fires and clears, and so does the second
    interval: 1m
    input_series:
      - { series: 'up{job="chess-arbiter"}', values: 1x60 }
      - { series: 'arbiter_calls_total{job="chess-arbiter", code="INTERNAL"}', values: _x10 1x25 2x24 }
    promql_expr_test:
      - expr: *firing
        eval_time: 12m
        exp_samples: &internal [{ labels: '{alertname="ChessArbiterInternalErrors"}', value: 1 }]
      - { expr: *firing, eval_time: 30m }
      - { expr: *firing, eval_time: 40m, exp_samples: *internal }
      - { expr: *firing, eval_time: 60m }

  - name: one move in twenty is slow
    interval: 1m
    input_series:
      - *up
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="0.001"}'
        values: 0+950x30
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="1"}'
        values: 0+1000x30
      - series: 'arbiter_call_duration_seconds_bucket{job="chess-arbiter", rpc="ApplyMove", le="+Inf"}'
        values: 0+1000x30
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="ChessArbiterSlowMoves"}', value: 1 }]

  - name: rulings keep waiting
    interval: 1m
    input_series:
      - *up
      - { series: 'arbiter_pool_queued{job="chess-arbiter", pool="ruling"}', values: 0x20 3x9 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="ChessArbiterRulingsWaiting"}', value: 1 }]

  - name: connections keep being refused
    interval: 1m
    input_series:
      - *up
      - { series: 'arbiter_connections_refused_total{job="chess-arbiter"}', values: 0+1x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples: [{ labels: '{alertname="ChessArbiterRefusingConnections"}', value: 1 }]
