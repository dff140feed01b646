# What the pods of the API and of the workers have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      # Otherwise the Service `banz` would set BANZ_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: banz
          envFrom:
            - configMapRef: {name: banz}
            - secretRef: {name: banz}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            # The first start converts the model, which takes more than serving does.
            limits: {memory: 3Gi}
          volumeMounts:
            - {name: cache, mountPath: /var/cache/banz}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
