apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: carom
spec:
  replicas: 1
  scheduling: Packed
  template:
    metadata:
      labels:
        # An update leaves allocated servers as they are, so allocations choose by this.
        carom/version: 1.1.0
    spec:
      ports:
        - name: game
          containerPort: 22766
          # One port number for both: TCP is for the page and WebSockets.
          protocol: TCPUDP
      lists:
        rooms:
          capacity: 250
      eviction:
        safe: Always
      template:
        spec:
          # 10 s more than the drain.
          terminationGracePeriodSeconds: 310
          # Or a Service called carom would set CAROM_PORT.
          enableServiceLinks: false
          containers:
            - name: carom
              image: registry.example.org/carom:1.1.0
              env:
                - {name: CAROM_AGONES, value: "true"}
                - {name: CAROM_DRAIN_SECONDS, value: "300"}
                - {name: CAROM_LOG_FORMAT, value: json}
                - {name: CAROM_HTTP, value: "0.0.0.0:22767"}
                - {name: CAROM_REPLAY_QUOTA_MIB, value: "512"}
              resources:
                requests: {cpu: "1", memory: 128Mi}
                limits: {memory: 256Mi}
              securityContext:
                readOnlyRootFilesystem: true
                runAsNonRoot: true
                allowPrivilegeEscalation: false
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {sizeLimit: 1Gi}
