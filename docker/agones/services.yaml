# The fleet's one address.
apiVersion: v1
kind: Service
metadata:
  name: carom
spec:
  type: LoadBalancer
  # So that bans and limits see players' own addresses.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: carom, app.kubernetes.io/component: front}
  ports:
    - {name: udp, port: 22766, protocol: UDP}
    - {name: tcp, port: 22766}
---
# Where the game servers report, from the moment that the front has started.
apiVersion: v1
kind: Service
metadata:
  name: carom-fleet
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: carom, app.kubernetes.io/component: front}
  ports:
    - {name: fleet, port: 22768}
