apiVersion: apps/v1
kind: Deployment
metadata:
  name: banz-api
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  # A new replica recalls only literally until its model is loaded.
  minReadySeconds: 60
  selector:
    matchLabels: {app.kubernetes.io/name: banz, app.kubernetes.io/component: api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: banz, app.kubernetes.io/component: api}
    spec:
      containers:
        - name: banz
          image: banz-memory
          args: [serve]
          ports:
            - {name: http, containerPort: 8765}
          # Ten minutes, since migrations run before it listens.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          # This asks nothing of the database: a restart would not end an outage.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 6
          lifecycle:
            # It takes requests until the Service has stopped sending them.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: banz
spec:
  selector: {app.kubernetes.io/name: banz, app.kubernetes.io/component: api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: banz-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: banz, app.kubernetes.io/component: api}
