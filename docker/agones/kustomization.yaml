# A front and its fleet, for a cluster that has Agones: kubectl apply -k docker/agones
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

# Where you have pushed the image. To upgrade, change the tag and apply again.
images:
  - name: carom
    newName: registry.example.org/carom
    newTag: 1.1.0

resources:
  - front.yaml
  - rights.yaml
  - services.yaml
  - fleet.yaml
  - autoscaler.yaml
  # With the Prometheus Operator, add pod-monitor.yaml. Other setups go by the pods' annotations.

# A change restarts the front, which disturbs no match.
configMapGenerator:
  - name: carom-front
    files: [carom.ini]
