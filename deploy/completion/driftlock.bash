# shellcheck shell=bash
# Completes driftlock and driftlock-server. It reads their --help, so it cannot fall out of step with them.

_driftlock_subcommands() { sed -n '/^Subcommands:/,$ s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$1"; }

_driftlock() {
  local command=("${1/#\~/$HOME}") typed=$2 flag=$3 help word takes words
  help=$("${command[@]}" --help 2>/dev/null) || return
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _driftlock_subcommands "$help" | grep -qxF -- "$word" || continue
    command+=("$word")
    help=$("${command[@]}" --help)
    if [[ $word == admin ]]; then command+=(ADDRESS); fi # it stands before the verb
  done

  # What --help shows after the flag: a placeholder such as FILE, choices such as on|off, or nothing.
  if [[ $flag =~ ^--[a-z-]+$ && $help =~ $'\n  '"$flag "([^ =$'\n']+) ]]; then takes=${BASH_REMATCH[1]}; fi
  case ${takes-} in
    *'|'*) words=${takes//|/ } ;;
    TRACK) words=$("${command[0]%-server}" track list 2>/dev/null | sed -n '2,$ s/ .*//p') ;;
    ?*) ;;
    *)
      if [[ $typed == -* ]]; then
        words=$(sed -n 's/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p' <<<"$help")
      else
        words=$(_driftlock_subcommands "$help")
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$typed")
}

# Where nothing above fits, the shell offers files.
complete -o default -F _driftlock driftlock driftlock-server
