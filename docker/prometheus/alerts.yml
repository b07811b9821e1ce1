groups:
  - name: carom
    rules:
      - alert: CaromDown
        expr: up{job="carom"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer.

      - alert: CaromNotTicking
        expr: rate(carom_ticks_total[1m]) < 50
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The server answers, but loses time.

      - alert: CaromTicksLate
        expr: rate(carom_late_ticks_total[5m]) / rate(carom_ticks_total[5m]) > 0.01
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of ticks are late. The server needs a core of its own, or fewer players.

      - alert: CaromInputsLate
        expr: rate(carom_late_inputs_total[5m]) / rate(carom_inputs_total[5m]) > 0.03
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 3% of all inputs are late, which points to the server's own network.

      - alert: CaromDesyncs
        expr: increase(carom_desyncs_total[15m]) > 3
        labels: {severity: warning}
        annotations:
          summary: Clients are desyncing. The reports are in their profiles' desyncs folders.

      - alert: CaromNearlyFull
        expr: (carom_players + carom_held_places) / carom_max_players > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The server is over 90% full.

      - alert: CaromStorageFailing
        expr: >-
          increase(carom_storage_errors_total[5m]) + increase(carom_storage_delays_total[5m])
          + increase(carom_storage_dropped_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: Results or replays are not being stored in time. The log says why.

      - alert: CaromResultsNotPosted
        expr: carom_results_unposted > 0 and increase(carom_results_posted_total[10m]) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The results URL has taken nothing for 10 minutes. The log says why.

      - alert: CaromFleetFull
        expr: carom_fleet_full == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Players are waiting for a game server. Check maxReplicas and pending pods.

      - alert: CaromFleetApiFailing
        expr: increase(carom_fleet_api_failures_total[1m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The front's calls to Kubernetes keep failing. Its log says why.

      - alert: CaromFrontOutOfReach
        expr: carom_front_reached == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A game server cannot report to its front, and holds its results meanwhile.
