# PostgreSQL, Qdrant, the Secret `banz` and an ingress are yours to provide: see docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [api.yaml, worker.yaml]
images:
  - name: banz-memory
    newName: registry.example/banz-memory
    newTag: 0.2.0
configMapGenerator:
  - name: banz
    literals:
      - BANZ_QDRANT_URL=http://qdrant:6333
      - BANZ_QDRANT_SHARDS=1
      - BANZ_QDRANT_REPLICATION=1
      - BANZ_DATABASE_POOL_SIZE=5
      - BANZ_RUN_WORKERS=false
      - BANZ_WORKER_METRICS_PORT=9765
      - BANZ_CONFIG_DIR=/tmp/config
patches:
  - path: pod.yaml
    target: {kind: Deployment}
