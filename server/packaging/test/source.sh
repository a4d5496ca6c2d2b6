# shellcheck shell=bash
# `git clone URL && make install`, and completion in each real shell.
source server/packaging/test/common.sh
git clone --quiet "file://$PWD" "$work/clone"
prefix="$work/a prefix"
make -s -C "$work/clone" install PREFIX="$prefix"
export PATH=$prefix/bin:$PATH
says "^tryout v[0-9][^+]*$" tryout --version
says '"status":"AC"' tryout grade problems/library/sum/solutions/accepted/sum.py --problem problems/library/sum --output json

# typed SHELL SET-UP presses Tab in a terminal. It then puts printf before the line, to show the completed words.
typed() {
  local keys=$2'\necho rea"dy"\n'
  rm -f "$work/screen"
  {
    printf '%b' "$keys"
    eventually grep -q ready "$work/screen"
    printf 'tryout gra\tLICEN\t--verb\t--output mark\t\001printf "<%%s>" \n'
    eventually grep -q '<tryout>' "$work/screen"
    printf 'exit\n'
  } | HOME=$work TERM=xterm script -qfec "$1" "$work/screen" >/dev/null
  says '<tryout><grade><LICENSE><--verbose><--output><markdown>' cat "$work/screen"
  echo "ok: $1 completes"
}
ln -s "$prefix" "$work/.local" # where bash and fish look by themselves
mkdir "$prefix/share/fish/generated_completions" # or fish would go and read every manual page
typed 'bash --norc' '. /usr/share/bash-completion/bash_completion'
typed 'zsh -f' "bindkey -e; fpath+=('$prefix/share/zsh/site-functions'); autoload compinit; compinit -u"
typed 'fish' ''

make -s -C "$work/clone" uninstall PREFIX="$prefix"
says '^$' find "$prefix" -name '*tryout*'
