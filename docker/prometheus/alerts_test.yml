# promtool test rules alerts_test.yml
rule_files:
  - alerts.yml

tests:
  - interval: 1m
    input_series:
      - {series: carom_ticks_total, values: 0+3600x20}
      - {series: carom_late_ticks_total, values: 0x8 0+100x12}
      - {series: carom_storage_errors_total, values: 0x9 1x10}
      - {series: carom_storage_delays_total, values: 0x20}
      - {series: carom_storage_dropped_total, values: 0x20}
    promql_expr_test:
      - expr: ALERTS
        eval_time: 8m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 11m
        exp_samples:
          - {labels: '{alertname="CaromStorageFailing"}', value: 1}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 19m
        exp_samples:
          - {labels: '{alertname="CaromTicksLate"}', value: 1}
