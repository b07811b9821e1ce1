# Keeps space for 100 more rooms, on at most 20 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: carom
spec:
  fleetName: carom
  policy:
    type: List
    list:
      key: rooms
      bufferSize: 100
      minCapacity: 250
      maxCapacity: 5000
