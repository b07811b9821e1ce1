apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: carom
spec:
  # The autoscaler sets `replicas`.
  scheduling: Packed
  # An update cannot replace a server that has rooms, and gives it this label. The front drains it.
  allocationOverflow:
    labels: {carom/outdated: "true"}
  template:
    spec:
      ports:
        - name: game
          containerPort: 22766
          # One port number for both: TCP is for browsers that cannot use UDP.
          protocol: TCPUDP
      lists:
        rooms:
          capacity: 250
      eviction:
        safe: Always
      template:
        metadata:
          labels: {app.kubernetes.io/name: carom, app.kubernetes.io/component: game}
          annotations: {prometheus.io/scrape: "true", prometheus.io/port: "22767"}
        spec:
          # The drain, and then time for the front to take the last results.
          terminationGracePeriodSeconds: 600
          # Or the Service called carom would set CAROM_PORT.
          enableServiceLinks: false
          containers:
            - name: carom
              image: carom
              env:
                - {name: CAROM_AGONES, value: "true"}
                - {name: CAROM_FRONT_URL, value: "http://carom-fleet:22768"}
                - {name: CAROM_CLAIM_SECONDS, value: "20"}
                - {name: CAROM_DRAIN_SECONDS, value: "300"}
                - {name: CAROM_LOG_FORMAT, value: json}
                - {name: CAROM_HTTP, value: "0.0.0.0:22767"}
                - {name: CAROM_REPLAY_QUOTA_MIB, value: "512"}
              ports:
                - {name: metrics, containerPort: 22767}
              resources:
                requests: {cpu: "1", memory: 128Mi}
                limits: {memory: 256Mi}
              securityContext:
                readOnlyRootFilesystem: true
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {sizeLimit: 1Gi}
