# The front may follow this namespace's game servers, and allocate them. Nothing else.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: carom-front
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: carom-front
rules:
  - {apiGroups: [agones.dev], resources: [gameservers], verbs: [list, watch]}
  - {apiGroups: [allocation.agones.dev], resources: [gameserverallocations], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: carom-front
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: carom-front}
subjects:
  - {kind: ServiceAccount, name: carom-front}
---
# Only the game servers may reach the port that they report to.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: carom-front
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: carom, app.kubernetes.io/component: front}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 22766, protocol: UDP}, {port: 22766}, {port: 22767}]
    - ports: [{port: 22768}]
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: carom, app.kubernetes.io/component: game}
