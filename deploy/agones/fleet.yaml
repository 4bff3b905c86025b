# Servers that wait to be allocated. Each shuts itself down once its players have gone, and the fleet replaces it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: driftlock
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7450
          protocol: TCPUDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      lists:
        players:
          capacity: 64  # --max-rooms times --racers
      template:
        spec:
          # A Service named driftlock would otherwise set DRIFTLOCK_PORT, which the server reads.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 10
          containers:
            - name: driftlock
              image: registry.example.org/driftlock:0.1.0  # yours, from deploy/docker/Dockerfile
              args: ["--agones", "--json", "--threads", "1", "--max-rooms", "8", "--racers", "8", "--keep", "100"]
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
                limits:  # none on CPU: throttling would make ticks late
                  memory: 256Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: races
                  mountPath: /data
          volumes:
            - name: races  # goes with the pod; mount shared storage here to keep the replays
              emptyDir: {}
