# Turns the reply to a GameServerAllocation into a link to the room $room.
.status
| if .state == "Allocated" then
    .metadata.annotations["agones.dev/sdk-key-fingerprint"] as $fingerprint
    | "http://\(.address):\(.ports[0].port)/#\($room)/\($fingerprint)"
  else
    "no server is free (\(.state))\n" | halt_error(1)
  end
