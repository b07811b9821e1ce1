# Keeps one server ready and empty. Counting free places in `rooms` instead would count those of
# servers that are draining or full of players, and could leave none for an upgrade to move to.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: carom
spec:
  fleetName: carom
  policy:
    type: Buffer
    buffer: {bufferSize: 1, minReplicas: 1, maxReplicas: 30}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: 5}
