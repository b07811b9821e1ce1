# For the Prometheus Operator: scrapes the front and every game server.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: carom
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: carom}
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - port: metrics
