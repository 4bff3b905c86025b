# Keeps two servers ready beyond those that are allocated.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: driftlock
spec:
  fleetName: driftlock
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
