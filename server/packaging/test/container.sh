# shellcheck shell=bash
# Follows the Dockerfile's last stage without Docker, and serves as its user where user namespaces are forbidden.
source server/packaging/test/machine.sh

variables=() command=()
while read -r instruction rest; do
  read -r -a words <<<"${rest//[][\",]/}"
  case $instruction in
  # The system has the certificates already, and no network.
  RUN) [[ $rest = apt-get* ]] || inside sh -c "$rest" ;;
  COPY) send "${words[1]#/src/}" "${words[2]}${words[1]##*/}" ;;
  ENV) variables+=("${words[@]}") ;;
  USER) user=$rest ;;
  ENTRYPOINT | CMD) command+=("${words[@]}") ;;
  esac
done < <(sed -n '/^FROM debian/,$p' Dockerfile)

inside sh -c 'echo 0 >/proc/sys/user/max_user_namespaces'
inside setpriv --reuid "$user" --regid "$user" --clear-groups --bounding-set -all --no-new-privs \
  env "${variables[@]}" "${command[@]}" &
disown
serves python javascript
says 'C is unavailable.*namespace' post c
