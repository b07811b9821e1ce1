# Gives the room K7QD to the fullest server that has space, or else to a fresh one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - {type: List, key: rooms, order: Ascending}
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: carom, carom/version: 1.1.0}
      matchExpressions: [{key: agones.dev/sdk-draining, operator: DoesNotExist}]
      lists:
        rooms: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels: {agones.dev/fleet: carom, carom/version: 1.1.0}
      matchExpressions: [{key: agones.dev/sdk-draining, operator: DoesNotExist}]
  lists:
    rooms:
      addValues: [K7QD]
