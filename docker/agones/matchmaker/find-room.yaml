# Finds the server that has the room K7QD, whatever its version.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: carom}
      lists:
        rooms: {containsValue: K7QD}
