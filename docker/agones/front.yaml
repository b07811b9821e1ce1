# The front has the fleet's key and its database, so there is only ever one.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: carom-front
spec:
  replicas: 1
  serviceName: carom-fleet
  selector:
    matchLabels: &labels {app.kubernetes.io/name: carom, app.kubernetes.io/component: front}
  template:
    metadata:
      labels: *labels
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "22767"}
    spec:
      serviceAccountName: carom-front
      # Or the Service called carom would set CAROM_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: carom
          image: carom
          env:
            - {name: CAROM_FRONT, value: "true"}
            - {name: CAROM_CONFIG, value: /config/carom.ini}
            - {name: CAROM_LOG_FORMAT, value: json}
            - {name: CAROM_HTTP, value: "0.0.0.0:22767"}
          ports:
            - {name: game-udp, containerPort: 22766, protocol: UDP}
            - {name: game-tcp, containerPort: 22766}
            - {name: metrics, containerPort: 22767}
            - {name: fleet, containerPort: 22768}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 1
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /config, readOnly: true}
      volumes:
        - name: config
          configMap: {name: carom-front}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
