set -eo pipefail

curl() { command curl --silent --show-error --fail-with-body "$@"; }

# A command that goes on until Ctrl+C is ended once it has printed its first line.
tryout() {
  if [[ $1 != serve && $* != *--watch* ]]; then
    command tryout "$@"
    return
  fi
  local printed pid
  exec {printed}< <(exec tryout "$@")
  pid=$!
  read -r -u "$printed"
  echo "$REPLY"
  kill "$pid"
  cat <&"$printed"
}

