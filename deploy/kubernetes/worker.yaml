apiVersion: apps/v1
kind: Deployment
metadata:
  name: banz-worker
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: banz, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: banz, app.kubernetes.io/component: worker}
    spec:
      containers:
        - name: banz
          image: banz-memory
          args: [worker]
          ports:
            - {name: metrics, containerPort: 9765}
          startupProbe:
            httpGet: {path: /metrics, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 24
          livenessProbe:
            httpGet: {path: /metrics, port: metrics}
            periodSeconds: 20
            timeoutSeconds: 10
