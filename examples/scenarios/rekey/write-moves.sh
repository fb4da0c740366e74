#!/bin/sh
# Writes local.moves to a new moved.tf, or fails and writes nothing. Its arguments go to the console.
set -euC

# The console may print warnings too, so the text is asked for as one marked line.
printed=$(echo '"moves:${base64encode(local.moves)}"' | "${ENGINE:-terraform}" console "$@")
moves=$(printf '%s\n' "$printed" | sed -n 's/^"moves:\(.*\)"$/\1/p')
if [ -z "$moves" ]; then
  printf 'local.moves is empty, secret or not yet known. The console printed:\n%s\n' "$printed" >&2
  exit 1
fi
echo "$moves" | base64 -d >moved.tf
